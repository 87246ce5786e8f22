package install

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/voiceagent/voiceagent/extension"
	"github.com/voiceagent/voiceagent/internal/protocol"
)

// A Registration tells one browser how to start the host.
type Registration struct {
	Browser   string `json:"browser"`
	Location  string `json:"location"` // the manifest's folder; on Windows, a registry key
	TakenFrom string `json:"-"`        // the home folder that it led to before, if another
}

// A registry holds the default values of keys under HKEY_CURRENT_USER. A
// missing key gives an error that matches [fs.ErrNotExist].
type registry interface {
	get(key string) (string, error)
	set(key, value string) error
	remove(key string) error
}

const manifestName = protocol.HostName + ".json"

type hostManifest struct {
	Name           string   `json:"name"`
	Description    string   `json:"description"`
	Path           string   `json:"path"`
	Type           string   `json:"type"`
	AllowedOrigins []string `json:"allowed_origins"`
}

func (in installation) manifest() []byte {
	content, _ := json.MarshalIndent(hostManifest{ // strings always encode
		Name:           protocol.HostName,
		Description:    "VoiceAgent",
		Path:           in.launcher(),
		Type:           "stdio",
		AllowedOrigins: []string{"chrome-extension://" + extension.ID + "/"},
	}, "", "  ")
	return append(content, '\n')
}

// manifestFile returns where a location's manifest is. On Windows all keys name the same one.
func (in installation) manifestFile(location string) string {
	if in.windows {
		location = in.binDir()
	}
	return filepath.Join(location, manifestName)
}

func hostKey(location string) string { return location + `\` + protocol.HostName }

// register points a location here, and returns the other home folder that it led to, if any.
func (in installation) register(location string) (takenFrom string, err error) {
	if !in.windows && !filepath.IsAbs(location) {
		return "", fmt.Errorf("%q is not an absolute path", location)
	}
	if home, _ := in.registeredHome(location); !in.is(home) {
		takenFrom = home
	}
	file := in.manifestFile(location)
	if _, err := replace(file, in.manifest(), 0o644, filepath.Dir(file)); err != nil {
		return "", err
	}
	if in.windows {
		err = in.registry.set(hostKey(location), file)
	}
	return takenFrom, err
}

func (in installation) unregister(location string) error {
	if in.windows {
		return in.registry.remove(hostKey(location))
	}
	return os.Remove(in.manifestFile(location))
}

// registeredHome returns the home folder that a location leads to, or "".
func (in installation) registeredHome(location string) (string, error) {
	fileInBin, err := in.registeredFile(location)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || err == nil && fileInBin == "" {
		return "", nil
	}
	if err != nil {
		return "", err
	}
	return filepath.Dir(filepath.Dir(fileInBin)), nil
}

func (in installation) registeredFile(location string) (string, error) {
	if in.windows {
		return in.registry.get(hostKey(location))
	}
	content, err := os.ReadFile(in.manifestFile(location))
	var manifest hostManifest
	_ = json.Unmarshal(content, &manifest) // a damaged manifest leads nowhere
	return manifest.Path, err
}

func (in installation) owns(location string) (bool, error) {
	home, err := in.registeredHome(location)
	return in.is(home), err
}

// is reports whether home is this home folder, under any of its names.
func (in installation) is(home string) bool {
	ours, err1 := os.Stat(in.home)
	theirs, err2 := os.Stat(home)
	return err1 == nil && err2 == nil && os.SameFile(ours, theirs)
}
