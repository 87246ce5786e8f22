package install

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/gofrs/flock"
)

// An installation is one home folder. Its system is a field so that what is
// written for Windows can be tested anywhere.
type installation struct {
	home     string
	windows  bool
	registry registry // only on Windows
}

func at(home string) installation {
	return installation{home: filepath.Clean(home), windows: runtime.GOOS == "windows", registry: userRegistry()}
}

func (in installation) extensionDir() string { return filepath.Join(in.home, "extension") }
func (in installation) binDir() string       { return filepath.Join(in.home, "bin") }
func (in installation) guide() string        { return filepath.Join(in.home, "load-extension.html") }
func (in installation) lockFile() string     { return filepath.Join(in.home, "install.lock") }
func (in installation) recordFile() string   { return filepath.Join(in.home, "install.json") }

// scratchDir holds files not yet in place, and programs replaced while they ran.
func (in installation) scratchDir() string { return filepath.Join(in.home, "install.tmp") }

func (in installation) binary() string {
	if in.windows {
		return filepath.Join(in.binDir(), "voiceagent.exe")
	}
	return filepath.Join(in.binDir(), "voiceagent")
}

func (in installation) launcher() string {
	if in.windows {
		return filepath.Join(in.binDir(), "voiceagent-host.bat")
	}
	return filepath.Join(in.binDir(), "voiceagent-host")
}

// lock waits for any other install or uninstall, and provides the scratch
// folder until unlock. The lock's file stays: removing it would let two in.
func (in installation) lock(ctx context.Context) (unlock func(), err error) {
	lock := flock.New(in.lockFile())
	if _, err := lock.TryLockContext(ctx, 50*time.Millisecond); err != nil {
		return nil, fmt.Errorf("waiting for any other install in %s: %w", in.home, err)
	}
	unlock = func() {
		_ = os.RemoveAll(in.scratchDir()) // Windows keeps a running program until a later time
		_ = lock.Close()
	}
	if err := os.MkdirAll(in.scratchDir(), 0o700); err != nil {
		unlock()
		return nil, err
	}
	return unlock, nil
}
