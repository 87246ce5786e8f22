package host

import (
	"os"

	"github.com/voiceagent/voiceagent/internal/config"
	"github.com/voiceagent/voiceagent/internal/ownerdir"
)

// logFile is the name of the hosts' log in the home folder. It holds failures
// and timings, and nothing that was said.
const logFile = "host.log"

const maxLogSize = 1 << 20

// OpenLog opens the log for appending. A large one is set aside first, in place of the one before.
func OpenLog(home config.Home) (*os.File, error) {
	if err := ownerdir.Make(string(home)); err != nil {
		return nil, err
	}
	path := home.Path(logFile)
	if info, err := os.Stat(path); err == nil && info.Size() > maxLogSize {
		_ = os.Rename(path, path+".old") // fails on Windows while another host has it open
	}
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
}
