//go:build unix

package localmodel

import (
	"os"
	"os/exec"
	"syscall"
)

// watched becomes the server, and leaves a subshell that ends their process
// group once the pipe from this process closes. macOS has no other way to end a
// child with its parent.
const watched = `exec 3<&0 </dev/null; (read -r _ <&3; kill 0) & exec "$0" serve 3<&-`

// runWhileWeLive starts `program serve`. The caller must call wait, and may end it sooner with stop.
func runWhileWeLive(program string, env []string, log *os.File) (wait, stop func() error, err error) {
	cmd := exec.Command("/bin/sh", "-c", watched, program)
	cmd.Env, cmd.Stdout, cmd.Stderr = env, log, log
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	lifeline, err := cmd.StdinPipe() // Wait closes it
	if err != nil {
		return nil, nil, err
	}
	return cmd.Wait, lifeline.Close, cmd.Start()
}
