//go:build unix

package browsertest

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

// Display starts a virtual screen and returns its value for DISPLAY.
func Display(t testing.TB) string {
	t.Helper()
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp")
	out, err := server.StdoutPipe()
	must(t, err)
	if err := server.Start(); err != nil {
		t.Fatalf("Xvfb is missing; run scripts/test: %v", err)
	}
	t.Cleanup(func() { _, _ = server.Process.Signal(syscall.SIGTERM), server.Wait() })
	number, err := bufio.NewReader(out).ReadString('\n')
	must(t, err)
	return ":" + strings.TrimSpace(number)
}

// A Windowed is a program for the product to open as the user's browser. It
// runs Chromium off the network, with a debugging port, until the test ends.
type Windowed struct {
	Program string
	t       testing.TB
}

// NewWindowed writes such a program under a name, such as "google-chrome".
func NewWindowed(t testing.TB, name string) Windowed {
	t.Helper()
	w := Windowed{Program: filepath.Join(t.TempDir(), name), t: t}
	write(t, w.Program, fmt.Appendf(nil, `#!/bin/sh
test -e "$0.pid" || printf $$ >"$0.pid"
exec %q --remote-debugging-port=0 --host-resolver-rules='MAP * ~NOTFOUND, EXCLUDE 127.0.0.1' --password-store=basic \
	--disable-gpu --disable-background-networking --disable-component-update --disable-sync "$@"
`, Program(t)))
	t.Cleanup(w.Quit)
	return w
}

// PID returns the id of the browser's first process, or 0 if it has not started.
func (w Windowed) PID() int {
	content, _ := os.ReadFile(w.Program + ".pid")
	id, _ := strconv.Atoi(string(content))
	return id
}

// Quit ends the browser, if it is running.
func (w Windowed) Quit() {
	if id := w.PID(); id > 0 {
		_ = syscall.Kill(id, syscall.SIGTERM)
		Eventually(w.t, "the browser to quit", func() bool { return syscall.Kill(id, 0) != nil })
		must(w.t, os.Remove(w.Program+".pid"))
	}
}

// A Tab is a page or a worker in a [Windowed] browser.
type Tab struct{ URL, Title string }

// Tabs lists what the Windowed browser on a profile has open.
func Tabs(profile string) (open []Tab) {
	content, _ := os.ReadFile(filepath.Join(profile, "DevToolsActivePort"))
	port, _, ready := strings.Cut(string(content), "\n")
	if !ready {
		return nil
	}
	client := http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := client.Get("http://127.0.0.1:" + port + "/json")
	if err != nil {
		return nil
	}
	defer response.Body.Close()
	_ = json.NewDecoder(response.Body).Decode(&open) // the caller asks again
	return open
}
