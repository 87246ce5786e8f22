package rendezvous

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/voiceagent/voiceagent/internal/ownerdir"
)

const (
	// maxSocketPath is the tightest limit, that of macOS: 104 bytes with the final zero.
	maxSocketPath   = 103
	socketName      = "socket"
	temporaryPrefix = "voiceagent-socket-"
)

// placeSocket chooses a socket's path: in the entry if that is short enough,
// else in a new temporary folder, whose random name nobody can take first.
func placeSocket(e entry) (string, error) {
	if path := filepath.Join(string(e), socketName); len(path) <= maxSocketPath {
		return path, nil
	}
	for _, parent := range []string{os.TempDir(), "/tmp"} {
		dir, err := os.MkdirTemp(parent, temporaryPrefix)
		if err != nil {
			continue
		}
		if path := filepath.Join(dir, socketName); len(path) <= maxSocketPath && ownerdir.Make(dir) == nil {
			return path, nil
		}
		_ = os.Remove(dir)
	}
	return "", errors.New("no folder has a path short enough for a socket: set VOICEAGENT_HOME to a shorter one")
}

func isTemporary(socket string) bool {
	return strings.HasPrefix(filepath.Base(filepath.Dir(socket)), temporaryPrefix)
}
