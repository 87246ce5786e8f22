package install

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/voiceagent/voiceagent/internal/browsers"
	"github.com/voiceagent/voiceagent/internal/browsertest"
	"github.com/voiceagent/voiceagent/internal/rendezvous"
)

// A headless browser treats its command line differently, so this one has a window.
func TestARealBrowserOpensAndStartsTheHost(t *testing.T) {
	t.Setenv("HOME", browsertest.TempDir(t))
	t.Setenv("XDG_CONFIG_HOME", "")
	t.Setenv("WAYLAND_DISPLAY", "")
	t.Setenv("DISPLAY", startDisplay(t))
	home := filepath.Join(browsertest.TempDir(t), awkward)
	b, pid := inspectableChromium(t)
	report := mustInstall(t, home, Options{Browsers: []browsers.Browser{b}})

	must(t, b.Open(t.Context(), report.Guide, report.Extension))
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	conn, err := rendezvous.Wait(ctx, home)
	must(t, err)
	must(t, conn.Close())
	if session, _ := unix.Getsid(pid()); session != pid() || !b.Running() || b.CanLoad(report.Extension) {
		t.Errorf("session %d, process %d, running %t", session, pid(), b.Running())
	}

	// Now that it is running, pages are handed over to it.
	const guide, options = "Add VoiceAgent to this browser", browsertest.Origin + "/options/index.html"
	must(t, b.OpenExtensionsPage(t.Context(), report.Guide))
	must(t, b.Open(t.Context(), options, report.Extension))
	browsertest.Eventually(t, "two guides and the options page", func() bool {
		open := tabs(b.UserDataDir)
		hasOptions := slices.ContainsFunc(open, func(p tab) bool {
			return strings.HasPrefix(p.URL, options) && strings.Contains(p.Title, "VoiceAgent")
		})
		return hasOptions && len(slices.DeleteFunc(open, func(p tab) bool { return p.Title != guide })) == 2
	})
}

func TestTheGuideShowsTheFolderAsText(t *testing.T) {
	report := mustInstall(t, filepath.Join(t.TempDir(), awkward+" #?"), options(t.TempDir()))
	if address, err := url.Parse(report.Guide); err != nil || !exists(address.Path) {
		t.Fatalf("%s: %v", report.Guide, err)
	}
	page := browsertest.Launch(t, browsertest.Options{Profile: browsertest.TempDir(t)}).Open(report.Guide)
	page.WaitText(report.Extension)
	page.Click("li:last-child button")
	page.WaitText("Copied " + report.Extension)
	page.CheckLooks("guide")
}

func startDisplay(t *testing.T) string {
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

// inspectableChromium returns a browser that lists its tabs, stays off the
// network and quits when the test ends. pid gives its first process.
func inspectableChromium(t *testing.T) (b browsers.Browser, pid func() int) {
	wrapper := filepath.Join(t.TempDir(), "chromium")
	write(t, wrapper, fmt.Sprintf(`#!/bin/sh
test -e "$0.pid" || printf $$ >"$0.pid"
exec %q --remote-debugging-port=0 --host-resolver-rules='MAP * ~NOTFOUND, EXCLUDE 127.0.0.1' --password-store=basic \
	--disable-gpu --disable-background-networking --disable-component-update --disable-sync "$@"
`, browsertest.Program(t)))
	b, err := browsers.Named(wrapper)
	must(t, err)
	b = b.WithUserDataDir(browsertest.TempDir(t))
	pid = func() int {
		content, _ := os.ReadFile(wrapper + ".pid")
		id, _ := strconv.Atoi(string(content))
		return id
	}
	t.Cleanup(func() {
		if id := pid(); id > 0 {
			_ = syscall.Kill(id, syscall.SIGTERM)
			browsertest.Eventually(t, "the browser to quit", func() bool { return syscall.Kill(id, 0) != nil })
		}
	})
	return b, pid
}

type tab struct{ Title, URL string }

// tabs returns none until the browser answers.
func tabs(profile string) (open []tab) {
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
	_ = json.NewDecoder(response.Body).Decode(&open)
	return open
}
