//go:build unix

package browsers

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

// detached gives a process its own session, out of reach of Ctrl+C and of the terminal closing.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

// inUse reports whether a browser runs on a user data folder. Chromium marks
// one with two links, which a crash leaves behind: to "HOST-PID" and to a socket.
func inUse(dir string) bool {
	pid := lockHolder(dir)
	return pid > 0 && syscall.Kill(pid, 0) == nil && exists(filepath.Join(dir, "SingletonSocket"))
}

// lockHolder returns 0 if there is none.
func lockHolder(dir string) int {
	holder, _ := os.Readlink(filepath.Join(dir, "SingletonLock"))
	pid, _ := strconv.Atoi(holder[strings.LastIndexByte(holder, '-')+1:])
	return pid
}

// registeredHandler has an answer only on Windows.
func registeredHandler() string { return "" }
