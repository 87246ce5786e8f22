package browsers

// A product is one make of browser.
type product struct {
	name           string
	extensionsPage string
	honoursFlag    bool
	editions       map[string]edition // by GOOS
}

// An edition is a product on one system. Paths use slashes and the variables
// that [system.expand] knows.
type edition struct {
	programs []string // names on PATH, or paths, best first
	data     string   // the user data folder
	hosts    []string // registry keys, or folders that it reads besides its own
	handlers []string // how the system's name for it as the default browser starts
}

const (
	hostsFolder = "NativeMessagingHosts"
	chromeKey   = `Software\Google\Chrome\` + hostsFolder
	chromiumKey = `Software\Chromium\` + hostsFolder
	edgeKey     = `Software\Microsoft\Edge\` + hostsFolder
	macSupport  = "$HOME/Library/Application Support/"
)

// catalog is in order of preference, for when the default browser is none of
// these: first the ones that most people live in.
var catalog = []product{
	// Branded Chrome has ignored --load-extension since 137, and updates itself.
	{name: "Chrome", extensionsPage: "chrome://extensions", editions: map[string]edition{
		"linux": {
			programs: withFlatpak("com.google.Chrome", "google-chrome", "google-chrome-stable", "/opt/google/chrome/chrome"),
			data:     "$CHROME_CONFIG_HOME/google-chrome",
			handlers: []string{"google-chrome", "com.google.Chrome"},
		},
		"darwin": {
			programs: macApp("Google Chrome"),
			data:     macSupport + "Google/Chrome",
			handlers: []string{"com.google.Chrome"},
		},
		"windows": {
			programs: windowsApp("Google/Chrome/Application/chrome.exe"),
			data:     "$LOCALAPPDATA/Google/Chrome/User Data",
			hosts:    []string{chromeKey},
			handlers: []string{"ChromeHTML"},
		},
	}},
	{name: "Chromium", extensionsPage: "chrome://extensions", honoursFlag: true, editions: map[string]edition{
		"linux": {
			programs: withFlatpak("org.chromium.Chromium", "chromium", "chromium-browser", "/snap/bin/chromium"),
			data:     "$CHROME_CONFIG_HOME/chromium",
			handlers: []string{"chromium", "org.chromium.Chromium"},
		},
		"darwin": {
			programs: macApp("Chromium"),
			data:     macSupport + "Chromium",
			handlers: []string{"org.chromium.Chromium"},
		},
		"windows": {
			programs: windowsApp("Chromium/Application/chrome.exe"),
			data:     "$LOCALAPPDATA/Chromium/User Data",
			hosts:    []string{chromiumKey},
			handlers: []string{"ChromiumHTM"},
		},
	}},
	{name: "Brave", extensionsPage: "brave://extensions", honoursFlag: true, editions: map[string]edition{
		"linux": {
			programs: withFlatpak("com.brave.Browser", "brave-browser", "brave-browser-stable", "brave", "/snap/bin/brave"),
			data:     "$XDG_CONFIG_HOME/BraveSoftware/Brave-Browser",
			handlers: []string{"brave", "com.brave.Browser"},
		},
		"darwin": {
			programs: macApp("Brave Browser"),
			data:     macSupport + "BraveSoftware/Brave-Browser",
			hosts:    []string{macSupport + "Google/Chrome/" + hostsFolder},
			handlers: []string{"com.brave.Browser"},
		},
		"windows": {
			programs: windowsApp("BraveSoftware/Brave-Browser/Application/brave.exe"),
			data:     "$LOCALAPPDATA/BraveSoftware/Brave-Browser/User Data",
			hosts:    []string{chromeKey},
			handlers: []string{"BraveHTML"},
		},
	}},
	{name: "Vivaldi", extensionsPage: "vivaldi://extensions", honoursFlag: true, editions: map[string]edition{
		"linux": {
			programs: withFlatpak("com.vivaldi.Vivaldi", "vivaldi", "vivaldi-stable", "/snap/bin/vivaldi.vivaldi-stable"),
			data:     "$XDG_CONFIG_HOME/vivaldi",
			handlers: []string{"vivaldi", "com.vivaldi.Vivaldi"},
		},
		"darwin": {
			programs: macApp("Vivaldi"),
			data:     macSupport + "Vivaldi",
			handlers: []string{"com.vivaldi.Vivaldi"},
		},
		"windows": {
			programs: windowsApp("Vivaldi/Application/vivaldi.exe"),
			data:     "$LOCALAPPDATA/Vivaldi/User Data",
			hosts:    []string{chromeKey},
			handlers: []string{"VivaldiHTM"},
		},
	}},
	// Arc documents neither its flags nor where it looks for hosts, so Chrome's place is covered too.
	{name: "Arc", extensionsPage: "arc://extensions", editions: map[string]edition{
		"darwin": {
			programs: macApp("Arc"),
			data:     macSupport + "Arc/User Data",
			hosts:    []string{macSupport + "Google/Chrome/" + hostsFolder},
			handlers: []string{"company.thebrowser.Browser"},
		},
		"windows": {
			programs: []string{"$LOCALAPPDATA/Microsoft/WindowsApps/Arc.exe"},
			data:     "$LOCALAPPDATA/Packages/TheBrowserCompany.Arc_ttt1ap7aakyb4/LocalCache/Local/Arc/User Data",
			hosts:    []string{chromeKey},
			handlers: []string{"TheBrowserCompany.Arc"},
		},
	}},
	// Last, because Windows has it whether or not it is wanted.
	{name: "Edge", extensionsPage: "edge://extensions", honoursFlag: true, editions: map[string]edition{
		"linux": {
			programs: withFlatpak("com.microsoft.Edge", "microsoft-edge", "microsoft-edge-stable", "/opt/microsoft/msedge/msedge"),
			data:     "$XDG_CONFIG_HOME/microsoft-edge",
			handlers: []string{"microsoft-edge", "com.microsoft.Edge"},
		},
		"darwin": {
			programs: macApp("Microsoft Edge"),
			data:     macSupport + "Microsoft Edge",
			handlers: []string{"com.microsoft.edgemac"},
		},
		"windows": {
			programs: windowsApp("Microsoft/Edge/Application/msedge.exe"),
			data:     "$LOCALAPPDATA/Microsoft/Edge/User Data",
			hosts:    []string{edgeKey},
			handlers: []string{"MSEdgeHTM"},
		},
	}},
}

func withFlatpak(id string, programs ...string) []string {
	return append(programs, "$XDG_DATA_HOME/flatpak/exports/bin/"+id, "/var/lib/flatpak/exports/bin/"+id)
}

func macApp(name string) []string {
	program := "/Applications/" + name + ".app/Contents/MacOS/" + name
	return []string{program, "$HOME" + program}
}

func windowsApp(program string) []string {
	return []string{"$ProgramFiles/" + program, "${ProgramFiles(x86)}/" + program, "$LOCALAPPDATA/" + program}
}
