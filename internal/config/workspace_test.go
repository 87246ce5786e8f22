package config_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/voiceagent/voiceagent/internal/config"
)

func TestTheWorkspaceNeverHoldsTheHome(t *testing.T) {
	user := t.TempDir()
	t.Setenv("HOME", user)
	t.Setenv("XDG_DATA_HOME", "")
	t.Setenv("VOICEAGENT_HOME", "")
	t.Setenv("XDG_CONFIG_HOME", "")
	t.Setenv("VOICEAGENT_MODELS", filepath.Join(user, "big", "models"))
	profiles, _ := os.UserConfigDir()
	home, err := config.FindHome()
	if err != nil {
		t.Fatal(err)
	}
	placed := config.Home(t.TempDir())
	for h, want := range map[config.Home]string{home: filepath.Join(user, "VoiceAgent-Workspace"), placed: placed.Path("workspace")} {
		if got, err := h.Workspace(config.Settings{}); got != want {
			t.Errorf("got %q, %v, want %q", got, err, want)
		}
	}

	link := filepath.Join(user, "link")
	if err := os.Symlink(string(placed), link); err != nil {
		t.Fatal(err)
	}
	for folder, fault := range map[string]string{
		string(placed): "keys and settings", filepath.Dir(string(placed)): "keys and settings", link: "keys and settings",
		filepath.Join(link, "extension"): "own files", user: "all your files", "~/Documents/notes": "",
		"~/big": "programs that VoiceAgent runs", profiles: "browser's logins",
	} {
		err := placed.Change("", func(s config.Settings) (config.Settings, error) { return s.With("workspace.folder", folder) })
		if (err == nil) != (fault == "") || err != nil && !strings.Contains(err.Error(), fault) {
			t.Errorf("%s: got %v, want %q", folder, err, fault)
		}
	}
}
