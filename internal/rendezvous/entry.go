package rendezvous

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"github.com/voiceagent/voiceagent/internal/ownerdir"
)

// An entry is one host's folder under run/.
type entry string

// lockFile is locked for as long as the host lives.
func (e entry) lockFile() string { return filepath.Join(string(e), "lock") }

// addressFile holds the socket's path. It appears last, once the host listens.
func (e entry) addressFile() string { return filepath.Join(string(e), "address") }

// focusFile was modified when the host was last focused.
func (e entry) focusFile() string { return filepath.Join(string(e), "focus") }

// socket returns the socket's path, provided that no other user could have put it there.
func (e entry) socket() (string, error) {
	address, err := os.ReadFile(e.addressFile())
	if err != nil {
		return "", err
	}
	path := string(address)
	return path, ownerdir.Verify(filepath.Dir(path))
}

// dead reports whether the host is known to have gone. The lock is taken
// shared, so that two commands do not mistake each other for the host.
func (e entry) dead() bool {
	lock := flock.New(e.lockFile(), flock.SetFlag(os.O_RDONLY))
	defer lock.Close()
	free, err := lock.TryRLock()
	return free || errors.Is(err, fs.ErrNotExist) // after any other error, dialling decides
}

// remove clears the entry away. What it cannot remove, the next caller tries again.
func (e entry) remove() {
	if socket, err := e.socket(); err == nil && isTemporary(socket) {
		_ = os.Remove(socket)
		_ = os.Remove(filepath.Dir(socket))
	}
	_ = os.RemoveAll(string(e))
}

// liveEntries lists the hosts, the one last focused first and then those never
// focused, newest first. It removes the dead.
func liveEntries(home string) ([]entry, error) {
	run := runDir(home)
	if err := ownerdir.Verify(run); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	folders, err := os.ReadDir(run)
	if err != nil {
		return nil, err
	}
	var live []entry
	started, focused := map[entry]time.Time{}, map[entry]time.Time{}
	for _, folder := range folders {
		e := entry(filepath.Join(run, folder.Name()))
		started[e], focused[e] = modified(e.addressFile()), modified(e.focusFile())
		switch {
		case started[e].IsZero(): // still starting, or not a host
		case e.dead():
			e.remove()
		default:
			live = append(live, e)
		}
	}
	slices.SortFunc(live, func(a, b entry) int {
		return cmp.Or(focused[b].Compare(focused[a]), started[b].Compare(started[a]))
	})
	return live, nil
}

// modified returns the zero time for a missing file.
func modified(path string) time.Time {
	info, err := os.Stat(path)
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}
