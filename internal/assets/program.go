package assets

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"
)

// programDirs is searched after PATH, which a process that a browser started
// may not have.
var programDirs = func() []string {
	if runtime.GOOS == "windows" {
		return []string{
			filepath.Join(windowsDir("ProgramFiles", `C:\Program Files`), "eSpeak NG"),
			filepath.Join(windowsDir("ProgramFiles(x86)", `C:\Program Files (x86)`), "eSpeak NG"),
			windowsDir("SystemRoot", `C:\Windows`),
		}
	}
	return []string{
		"/opt/homebrew/bin", "/usr/local/bin", "/usr/bin", "/bin", "/usr/sbin", "/sbin",
		"/opt/local/bin", "/home/linuxbrew/.linuxbrew/bin", "/run/current-system/sw/bin",
	}
}()

func windowsDir(variable, usual string) string { return cmp.Or(os.Getenv(variable), usual) }

// findProgram returns a program's absolute path.
func findProgram(name string) (string, bool) {
	if path, err := exec.LookPath(name); err == nil {
		return absolute(path), true
	}
	for _, dir := range programDirs {
		if path, err := exec.LookPath(filepath.Join(dir, name)); err == nil {
			return path, true
		}
	}
	return "", false
}

// run runs a program in dir. With no terminal it keeps the output to itself,
// and puts the last line in its error.
func run(ctx context.Context, dir string, terminal *Terminal, args ...string) error {
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.Dir = dir
	cmd.WaitDelay = time.Second // its children may hold the pipes open
	if terminal != nil {
		cmd.Stdin, cmd.Stdout, cmd.Stderr = terminal.In, terminal.Out, terminal.Out
		return cmd.Run()
	}
	output, err := cmd.CombinedOutput()
	if text := strings.TrimSpace(string(output)); err != nil && text != "" {
		return fmt.Errorf("%w: %.300s", err, text[strings.LastIndexByte(text, '\n')+1:])
	}
	return err
}
