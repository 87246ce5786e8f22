package install

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/voiceagent/voiceagent/extension"
)

const extensionManifest = "manifest.json"

// writeExtension updates the folder in place, since browsers remember its path
// and forget an extension that they find missing.
func (in installation) writeExtension() (changed bool, err error) {
	files, err := extension.Files()
	if err != nil {
		return false, err
	}
	for _, stray := range in.strays(files) {
		if err := os.RemoveAll(stray); err != nil {
			return false, err
		}
		changed = true
	}
	// The manifest goes last: it must not name a file that is not there yet.
	var names []string
	for name := range files {
		if name != extensionManifest {
			names = append(names, name)
		}
	}
	for _, name := range append(names, extensionManifest) {
		wrote, err := in.writeFile(filepath.Join(in.extensionDir(), name), files[name], 0o600)
		if err != nil {
			return false, err
		}
		changed = changed || wrote
	}
	return changed, nil
}

func (in installation) extensionIsCurrent() bool {
	files, err := extension.Files()
	for name, content := range files {
		if !holds(filepath.Join(in.extensionDir(), name), content) {
			return false
		}
	}
	return err == nil && len(in.strays(files)) == 0
}

// strays lists what is in the extension's folder but not in files.
func (in installation) strays(files map[string][]byte) (paths []string) {
	folders := map[string]bool{".": true}
	for name := range files {
		for dir := path.Dir(name); !folders[dir]; dir = path.Dir(dir) {
			folders[dir] = true
		}
	}
	// What cannot be listed fails later, when it is written or read.
	_ = fs.WalkDir(os.DirFS(in.extensionDir()), ".", func(name string, entry fs.DirEntry, err error) error {
		_, isFile := files[name]
		if err != nil || entry.IsDir() && folders[name] || entry.Type().IsRegular() && isFile {
			return nil
		}
		paths = append(paths, filepath.Join(in.extensionDir(), name))
		if entry.IsDir() {
			return fs.SkipDir
		}
		return nil
	})
	return paths
}

// checkExtensionDirIsOurs protects a folder that merely has the same name, as
// in a checkout of this project, from being emptied.
func (in installation) checkExtensionDirIsOurs() error {
	entries, _ := os.ReadDir(in.extensionDir()) // an unreadable folder cannot be emptied either
	if _, err := in.readRecord(); err == nil || len(entries) == 0 {
		return nil
	}
	var manifest struct{ Name string }
	content, _ := os.ReadFile(filepath.Join(in.extensionDir(), extensionManifest))
	if json.Unmarshal(content, &manifest) == nil && manifest.Name == "VoiceAgent" {
		return nil
	}
	return fmt.Errorf("%s holds files that VoiceAgent did not install. Move them, or set VOICEAGENT_HOME to another folder.", in.extensionDir())
}
