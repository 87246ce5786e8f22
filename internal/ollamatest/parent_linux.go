package ollamatest

import (
	"os/exec"
	"syscall"
)

// endWithParent keeps a test that times out from leaving Ollama behind.
func endWithParent(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
}
