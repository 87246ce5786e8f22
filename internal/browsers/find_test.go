//go:build unix

package browsers

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// machine returns an empty system in a temporary folder.
func machine(t *testing.T, goos string) system {
	s := system{goos: goos, root: t.TempDir()}
	for name, dir := range map[string]string{
		"HOME": "/home", "PATH": "/usr/bin", "LOCALAPPDATA": "/local", "ProgramFiles": "/pf", "ProgramFiles(x86)": "/pf86",
	} {
		t.Setenv(name, s.root+dir)
	}
	for name := range fallbacks {
		t.Setenv(name, "")
	}
	return s
}

// put writes a shell script on the system, and returns its real path.
func (s system) put(t *testing.T, path, script string) string {
	t.Helper()
	path = s.root + path
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, []byte("#!/bin/sh\n"+script+"\n"), 0o700))
	return path
}

func (s system) only(t *testing.T) Browser {
	t.Helper()
	found := s.find()
	if len(found) != 1 {
		t.Fatalf("found %+v, want one browser", found)
	}
	return found[0]
}

func TestEachBrowserOnEachSystem(t *testing.T) {
	const (
		config, support = "/home/.config/", "/home/Library/Application Support/"
		chrome          = `Software\Google\Chrome`
	)
	mac := func(name string) string { return "/Applications/" + name + ".app/Contents/MacOS/" + name }
	for _, c := range []struct{ goos, name, program, handler, hosts string }{
		{"linux", "Chrome", "/opt/google/chrome/chrome", "google-chrome.desktop", config + "google-chrome"},
		{"linux", "Chromium", "/usr/bin/chromium", "chromium.desktop", config + "chromium"},
		{"linux", "Edge", "/usr/bin/microsoft-edge", "microsoft-edge.desktop", config + "microsoft-edge"},
		{"linux", "Brave", "/usr/bin/brave", "brave-browser.desktop", config + "BraveSoftware/Brave-Browser"},
		{"linux", "Vivaldi", "/usr/bin/vivaldi", "vivaldi-stable.desktop", config + "vivaldi"},
		{"darwin", "Chrome", mac("Google Chrome"), "com.google.chrome", support + "Google/Chrome"},
		{"darwin", "Chromium", "/home" + mac("Chromium"), "org.chromium.chromium", support + "Chromium"},
		{"darwin", "Edge", mac("Microsoft Edge"), "com.microsoft.edgemac", support + "Microsoft Edge"},
		{"darwin", "Brave", mac("Brave Browser"), "com.brave.browser", support + "BraveSoftware/Brave-Browser," + support + "Google/Chrome"},
		{"darwin", "Vivaldi", mac("Vivaldi"), "com.vivaldi.vivaldi", support + "Vivaldi"},
		{"darwin", "Arc", mac("Arc"), "company.thebrowser.browser", support + "Arc/User Data," + support + "Google/Chrome"},
		{"windows", "Chrome", "/pf/Google/Chrome/Application/chrome.exe", "ChromeHTML", chrome},
		{"windows", "Chromium", "/local/Chromium/Application/chrome.exe", "ChromiumHTM.ABC", `Software\Chromium`},
		{"windows", "Edge", "/pf86/Microsoft/Edge/Application/msedge.exe", "MSEdgeHTM", `Software\Microsoft\Edge`},
		{"windows", "Brave", "/pf/BraveSoftware/Brave-Browser/Application/brave.exe", "BraveHTML", chrome},
		{"windows", "Vivaldi", "/local/Vivaldi/Application/vivaldi.exe", "VivaldiHTM.ABC", chrome},
		{"windows", "Arc", "/local/Microsoft/WindowsApps/Arc.exe", "TheBrowserCompany.Arc_ttt1ap7aakyb4!Arc", chrome},
	} {
		t.Run(c.goos+"/"+c.name, func(t *testing.T) {
			s := machine(t, c.goos)
			program := s.put(t, c.program, "")
			var hosts []string
			for parent := range strings.SplitSeq(c.hosts, ",") {
				if c.goos == "windows" {
					hosts = append(hosts, parent+`\NativeMessagingHosts`)
				} else {
					hosts = append(hosts, s.root+parent+"/NativeMessagingHosts")
				}
			}
			b := s.only(t)
			if b.Name != c.name || b.Program != program || !slices.Equal(b.HostLocations, hosts) || !b.is(c.handler) || b.Usable() != nil {
				t.Errorf("got %+v, want hosts in %q", b, hosts)
			}
			if want := c.name != "Chrome" && c.name != "Arc"; b.CanLoad("/extension") != want {
				t.Errorf("CanLoad is not %t", want)
			}
		})
	}
}

func TestConfigVariablesMoveTheUserDataFolder(t *testing.T) {
	s := machine(t, "linux")
	s.put(t, "/usr/bin/chromium", "")
	for _, c := range []struct{ name, value, want string }{
		{"XDG_CONFIG_HOME", "relative", s.root + "/home/.config/chromium"},
		{"XDG_CONFIG_HOME", "/x$dg", "/x$dg/chromium"},
		{"CHROME_CONFIG_HOME", "/own", "/own/chromium"},
	} {
		t.Setenv(c.name, c.value)
		if got := s.only(t).UserDataDir; got != c.want {
			t.Errorf("with %s=%s: got %s, want %s", c.name, c.value, got, c.want)
		}
	}
}

func TestABrowserIsFoundByItsDataButNotByAnotherHostsManifest(t *testing.T) {
	s := machine(t, "linux")
	s.put(t, "/home/.config/google-chrome/NativeMessagingHosts/other.json", "")
	s.put(t, "/home/.config/vivaldi/Local State", "")
	if b := s.only(t); b.Name != "Vivaldi" || b.Program != "" {
		t.Errorf("got %+v", b)
	}
	if _, err := choose(s.find(), ""); !errors.Is(err, ErrNone) {
		t.Errorf("choosing it: %v", err)
	}
}

func TestAConfinedBrowserIsNamedAsSuch(t *testing.T) {
	for name, c := range map[string]struct {
		path, script, link string
		want               Sandbox
	}{
		"snap":             {"/usr/bin/snap", "", "/snap/bin/chromium", Snap},
		"Ubuntu's wrapper": {"/usr/bin/chromium-browser", `exec /snap/bin/chromium "$@"`, "", Snap},
		"system flatpak":   {"/var/lib/flatpak/exports/bin/com.google.Chrome", "", "", Flatpak},
		"user flatpak":     {"/home/.local/share/flatpak/exports/bin/com.brave.Browser", "", "", Flatpak},
		"flatpak wrapper":  {"/usr/bin/vivaldi", "exec flatpak run com.vivaldi.Vivaldi", "", Flatpak},
	} {
		t.Run(name, func(t *testing.T) {
			s := machine(t, "linux")
			program := s.put(t, c.path, c.script)
			if c.link != "" {
				must(t, os.MkdirAll(filepath.Dir(s.root+c.link), 0o700))
				must(t, os.Symlink(program, s.root+c.link))
			}
			_, chosen := choose(s.find(), "")
			for _, err := range []error{chosen, s.only(t).Open(t.Context(), "", "")} {
				if err == nil || !strings.Contains(err.Error(), string(c.want)) || !strings.Contains(err.Error(), ".deb") {
					t.Errorf("got %v", err)
				}
			}
		})
	}
}

func TestACopyOutsideTheSandboxWins(t *testing.T) {
	s := machine(t, "linux")
	s.put(t, "/usr/bin/chromium", "exec snap run chromium")
	native := s.put(t, "/usr/bin/chromium-browser", "# unlike /snap/bin/chromium")
	if b := s.only(t); b.Program != native || b.Usable() != nil {
		t.Errorf("got %+v", b)
	}
}

func TestChooseTakesTheDefaultIfItIsUsable(t *testing.T) {
	s := machine(t, "linux")
	s.put(t, "/usr/bin/google-chrome", "")
	s.put(t, "/usr/bin/vivaldi", "")
	s.put(t, "/usr/bin/chromium", "exec /snap/bin/chromium")
	for handler, want := range map[string]string{
		"vivaldi-stable.desktop": "Vivaldi", "firefox.desktop": "Chrome", "chromium_chromium.desktop": "Chrome", "": "Chrome",
	} {
		s.put(t, "/usr/bin/xdg-settings", "echo "+handler)
		if b, err := choose(s.find(), s.defaultHandler(t.Context())); b.Name != want {
			t.Errorf("with %q as the default: got %q, %v; want %s", handler, b.Name, err, want)
		}
	}
}

func TestTheDefaultOnMacOS(t *testing.T) {
	s := machine(t, "darwin")
	s.put(t, "/usr/bin/plutil", `echo '{"LSHandlers":[{"LSHandlerURLScheme":"mailto","LSHandlerRoleAll":"com.apple.mail"},
		{"LSHandlerURLScheme":"https","LSHandlerRoleAll":"com.brave.browser"}]}'`)
	if got := s.defaultHandler(t.Context()); got != "com.brave.browser" {
		t.Errorf("got %q", got)
	}
}

func TestNamed(t *testing.T) {
	s := machine(t, "linux")
	s.put(t, "/usr/bin/google-chrome", "")
	for name, want := range map[string]string{
		"chrome":                          "Chrome",
		"google-chrome":                   "Chrome",
		s.put(t, "/own/brave", ""):        "Brave",
		s.put(t, "/own/some-browser", ""): "some-browser",
	} {
		if b, err := s.named(name); err != nil || b.Name != want || !filepath.IsAbs(b.Program) {
			t.Errorf("%s: got %+v, %v", name, b, err)
		}
	}
	if _, err := s.named("edge"); err == nil {
		t.Error("found a browser that is not there")
	}
}

func TestAProfileRegistersInItselfExceptOnWindows(t *testing.T) {
	for goos, want := range map[string]string{"linux": "/p/NativeMessagingHosts", "windows": chromeKey} {
		if got := (system{goos: goos}).profile("/p").HostLocations; !slices.Equal(got, []string{want}) {
			t.Errorf("%s: got %q", goos, got)
		}
	}
}
