//go:build unix

package browsers

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
)

// recordArguments is a script that saves its arguments beside itself.
const recordArguments = `printf '%s\n' "$@" >"$0.args"`

func arguments(t *testing.T, program string) []string {
	t.Helper()
	content, err := os.ReadFile(program + ".args")
	must(t, err)
	return strings.Split(strings.TrimSpace(string(content)), "\n")
}

func desktop(t *testing.T, script string) Browser {
	s := machine(t, "linux")
	t.Setenv("DISPLAY", "unused")
	s.put(t, "/usr/bin/chromium", script)
	return s.only(t)
}

// markRunning leaves the links of a browser with that process id.
func markRunning(t *testing.T, b Browser, pid int) {
	must(t, os.MkdirAll(b.UserDataDir, 0o700))
	must(t, os.Symlink(fmt.Sprint("some-host-", pid), filepath.Join(b.UserDataDir, "SingletonLock")))
	must(t, os.Symlink(b.Program, filepath.Join(b.UserDataDir, "SingletonSocket")))
}

func TestCommand(t *testing.T) {
	linux := Browser{Program: "/chromium", goos: "linux"}
	mac := Browser{Program: "/A.app/Contents/MacOS/A", goos: "darwin"}
	for _, c := range []struct {
		b     Browser
		flags []string
		root  bool
		want  string
	}{
		{linux, nil, false, "/chromium page"},
		{linux, nil, true, "/chromium --no-sandbox page"},
		{linux.WithUserDataDir("/p"), nil, false, "/chromium --user-data-dir=/p --no-first-run --no-default-browser-check page"},
		{mac, nil, false, "/usr/bin/open -a /A.app page"},
		{mac, []string{"--f"}, false, "/usr/bin/open -a /A.app -n --args --f --no-first-run --no-default-browser-check page"},
	} {
		if got, err := c.b.command(c.flags, []string{"page", ""}, c.root); strings.Join(got, " ") != c.want {
			t.Errorf("got %q, %v; want %s", got, err, c.want)
		}
	}
	if _, err := linux.command(nil, []string{"--headless"}, false); err == nil {
		t.Error("a flag passed for an address")
	}
}

func TestARunningBrowserIsOnlyGivenThePage(t *testing.T) {
	b := desktop(t, recordArguments)
	markRunning(t, b, os.Getpid())
	if !b.Running() || b.CanLoad("/extension") {
		t.Error("it does not count as running")
	}
	must(t, b.Open(t.Context(), "file:///page", "/extension"))
	got := slices.DeleteFunc(arguments(t, b.Program), func(a string) bool { return a == "--no-sandbox" })
	if !slices.Equal(got, []string{"file:///page"}) {
		t.Errorf("got %q", got)
	}
}

func TestACrashedBrowserIsNotRunning(t *testing.T) {
	b := desktop(t, "")
	markRunning(t, b, 1<<30)
	if b.Running() || !b.CanLoad("/extension") {
		t.Error("it counts as running")
	}
}

func TestTheFlagCannotCarryAComma(t *testing.T) {
	if desktop(t, "").CanLoad("/Lovelace, Ada/extension") {
		t.Error("the browser would look for two extensions")
	}
}

func TestOpenQuotesABrowserThatExitsAtOnce(t *testing.T) {
	err := desktop(t, "echo Missing X server >&2; exit 3").Open(t.Context(), "", "")
	for _, want := range []string{"Chromium exited at once", "exit status 3", "Missing X server"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q in it", err, want)
		}
	}
}

func TestOpenNoticesACleanExitThatLeftNoBrowser(t *testing.T) {
	b := desktop(t, "")
	synctest.Test(t, func(t *testing.T) {
		if err := b.Open(t.Context(), "", ""); err == nil || !strings.Contains(err.Error(), "exited at once") {
			t.Errorf("got %v", err)
		}
	})
}

func TestOpenNeedsADisplay(t *testing.T) {
	b := desktop(t, "")
	t.Setenv("DISPLAY", "")
	t.Setenv("WAYLAND_DISPLAY", "")
	if err := b.Open(t.Context(), "", ""); !errors.Is(err, errNoDisplay) {
		t.Errorf("got %v", err)
	}
}
