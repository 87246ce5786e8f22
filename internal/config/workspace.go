package config

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

// Workspace returns the folder that the model may read and change, unless that
// would give it the keys, the settings or the installed program.
func (h Home) Workspace(s Settings) (string, error) {
	user, _ := os.UserHomeDir() // with none, the default is inside the home
	profiles, _ := os.UserConfigDir()
	own := h.Path("workspace")
	folder := cmp.Or(s.Text("workspace.folder"), h.usualWorkspace(user))
	var fault string
	switch info, err := os.Stat(folder); {
	case err == nil && !info.IsDir():
		fault = "is a file"
	case isWithin(string(h), folder):
		fault = "holds VoiceAgent's keys and settings"
	case user != "" && isWithin(user, folder):
		fault = "holds all your files and your browser's logins"
	case profiles != "" && isWithin(profiles, folder):
		fault = "holds your programs' settings and your browser's logins"
	case isWithin(h.ModelsDir(), folder):
		fault = "holds programs that VoiceAgent runs"
	case isWithin(folder, string(h)) && !isWithin(folder, own), isWithin(folder, h.ModelsDir()):
		fault = "is among VoiceAgent's own files"
	default:
		return folder, nil
	}
	return "", fmt.Errorf("%s cannot be the workspace, because it %s. Set workspace.folder to a folder of its own.", folder, fault)
}

// usualWorkspace is easy to find, which the platform's folder for settings is
// not. A home that the user placed keeps its workspace inside, apart from any other's.
// It reads no variable that a host started from the desktop might lack.
func (h Home) usualWorkspace(user string) string {
	data := cmp.Or(map[string]string{"windows": "AppData/Local", "darwin": "Library/Application Support"}[runtime.GOOS], ".local/share")
	if string(h) == filepath.Join(user, data, "voiceagent") {
		return filepath.Join(user, "VoiceAgent-Workspace")
	}
	return h.Path("workspace")
}

// isWithin reports whether path is folder or lies in it, whatever the links and the letter case.
func isWithin(path, folder string) bool {
	path, folder = resolved(path), resolved(folder)
	want, _ := os.Stat(folder)
	for ; ; path = filepath.Dir(path) {
		if info, err := os.Stat(path); path == folder || err == nil && os.SameFile(info, want) {
			return true
		}
		if path == filepath.Dir(path) {
			return false
		}
	}
}

// resolved follows the links in as much of a path as exists.
func resolved(path string) string {
	if whole, err := filepath.EvalSymlinks(path); err == nil {
		return whole
	}
	if path == filepath.Dir(path) {
		return path
	}
	return filepath.Join(resolved(filepath.Dir(path)), filepath.Base(path))
}
