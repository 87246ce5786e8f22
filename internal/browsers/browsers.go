// Package browsers finds the user's Chromium-based browsers, says where each
// looks for native messaging hosts, and opens them. It never writes to a
// browser's folders.
package browsers

import (
	"fmt"
	"path/filepath"
)

// A Browser is one browser on this machine, with one user data folder.
type Browser struct {
	Name           string
	Program        string   // empty if only its data was found
	UserDataDir    string   // empty if unknown
	ExtensionsPage string   // what the user types to manage extensions
	HonoursFlag    bool     // whether --load-extension works
	Sandbox        Sandbox  // empty unless it is confined
	HostLocations  []string // folders for a host's manifest; on Windows, keys under HKEY_CURRENT_USER

	goos      string
	handlers  []string // see edition
	customDir bool     // UserDataDir is not the browser's own choice
}

// WithUserDataDir returns the browser as it runs on another user data folder,
// given by absolute path.
func (b Browser) WithUserDataDir(dir string) Browser {
	b.UserDataDir, b.customDir = dir, true
	if b.goos != "windows" { // the registry serves every profile
		b.HostLocations = []string{filepath.Join(dir, hostsFolder)}
	}
	return b
}

// Profile stands for whichever browser runs on a user data folder, given by
// absolute path. It can be registered with, but not opened.
func Profile(dir string) Browser { return thisSystem().profile(dir) }

func (s system) profile(dir string) Browser {
	b := s.unknown("the profile in " + dir)
	return b.WithUserDataDir(dir)
}

// unknown describes a browser that is not in the catalog, as plain Chromium behaves.
func (s system) unknown(name string) Browser {
	b := Browser{Name: name, ExtensionsPage: "chrome://extensions", HonoursFlag: true, goos: s.goos}
	if s.goos == "windows" {
		b.HostLocations = []string{chromeKey} // which they all fall back on
	}
	return b
}

// Usable returns nil, or an error that says why the browser cannot run
// VoiceAgent and what to do about it.
func (b Browser) Usable() error {
	if b.Sandbox == "" {
		return nil
	}
	return fmt.Errorf("%s is installed as a %s, whose sandbox keeps it from starting VoiceAgent. "+
		"Install Chrome, Edge, Brave or Vivaldi from its maker's .deb or .rpm package, then run `voiceagent` again.",
		b.Name, b.Sandbox)
}
