// Package footprint knows the files that VoiceAgent leaves in a home folder as
// it runs. What installing writes is package install's.
//
// The folder may hold other things, so a file is listed only if it has one of
// the program's names and, where another program might use that name, looks the
// part. Nothing behind a link is listed, and nor is the workspace, where the
// user's own files lie among the agent's.
package footprint

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/voiceagent/voiceagent/internal/assets"
	"github.com/voiceagent/voiceagent/internal/config"
)

// A kind is some of the program's files.
type kind struct {
	dir   string // in the home folder
	names string // a regular expression
	ours  func(path string) bool
}

// workings can be made or fetched again.
var workings = []kind{
	{".", `host\.log(\.old)?`, isHostLog},
	{".", `(settings\.toml|secrets\.json|chatgpt\.json|open-chat|voiceagent\.db)\.new`, isDraft},
	{".", `\.(settings\.toml|secrets\.json|chatgpt\.json|open-chat)\.lock|voiceagent\.db\.lock`, isEmpty},
	{"run", `microphone\.lock`, isEmpty},
	{"cache", `wazero-v.+|font_index_v\d+\.cache`, always},
	{"ollama", `conda|serve\.log|start\.lock`, besideStartLock}, // which sorts last, so a second try still finds the rest
}

// data is the user's.
var data = []kind{
	{".", `voiceagent\.db(-wal|-shm|-journal)?`, isFile},
	{".", `open-chat`, isFile},
	{".", `settings\.toml`, holdsSettings},
	{".", `secrets\.json`, holdsKeys},
	{".", `chatgpt\.json`, hasFields("access_token", "account_id")},
}

// Workings lists the logs, locks, caches and downloads in a home folder.
func Workings(home config.Home) []string {
	paths := find(home, workings)
	if models := home.Path("models"); os.Getenv("VOICEAGENT_MODELS") == "" || home.ModelsDir() != models { // or other homes may use it
		paths = append(paths, assets.Store{Dir: models}.Downloads()...)
	}
	return withoutLinks(home, paths)
}

// Data lists the files that hold the user's chats, notes, settings and keys.
func Data(home config.Home) []string { return withoutLinks(home, find(home, data)) }

// Doubtful names the files that are called as [Data]'s are, and are either damaged or another program's.
func Doubtful(home config.Home) (names []string) {
	for _, k := range data {
		for _, path := range find(home, []kind{{k.dir, k.names, func(path string) bool { return isFile(path) && !k.ours(path) }}}) {
			names = append(names, filepath.Base(path))
		}
	}
	return names
}

func find(home config.Home, kinds []kind) (paths []string) {
	for _, k := range kinds {
		names := regexp.MustCompile("^(" + k.names + ")$")
		entries, _ := os.ReadDir(home.Path(k.dir)) // what cannot be listed stays
		for _, entry := range entries {
			if path := filepath.Join(home.Path(k.dir), entry.Name()); names.MatchString(entry.Name()) && k.ours(path) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// withoutLinks leaves out what the user has linked to, which others may share.
func withoutLinks(home config.Home, paths []string) []string {
	return slices.DeleteFunc(paths, func(path string) bool {
		for ; isInside(home, path); path = filepath.Dir(path) {
			if info, err := os.Lstat(path); err != nil || info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0 {
				return true
			}
		}
		return false
	})
}

func isInside(home config.Home, path string) bool {
	return strings.HasPrefix(path, string(home)+string(filepath.Separator))
}

// Remove deletes what [Workings] or [Data] has listed, and then each folder of
// the program's that is empty, up to the home folder itself.
func Remove(home config.Home, paths []string) error {
	var failures []error
	for _, path := range paths {
		failures = append(failures, os.RemoveAll(path))
	}
	// These are often made and left empty.
	dirs := []string{home.Path("run"), home.Path("cache"), filepath.Join(home.Path("models"), ".partial")}
	for _, path := range paths {
		dirs = append(dirs, filepath.Dir(path))
	}
	for _, dir := range withoutLinks(home, dirs) {
		for isInside(home, dir) && removeIfEmpty(dir) {
			dir = filepath.Dir(dir)
		}
	}
	removeIfEmpty(string(home))
	return errors.Join(failures...)
}

func removeIfEmpty(dir string) bool {
	info, err := os.Lstat(dir)
	return err == nil && info.IsDir() && os.Remove(dir) == nil
}
