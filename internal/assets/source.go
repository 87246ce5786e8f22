package assets

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// findInSource returns the user's copy of f, checked.
func (s Store) findInSource(f file) (string, error) {
	root := absolute(s.Source)
	if info, err := os.Stat(root); err != nil || !info.IsDir() {
		return "", fmt.Errorf("The folder to take models from, %s, does not exist. Correct the setting, or clear it to download them.", root)
	}
	problem := fmt.Errorf("%s does not hold %s of %s. Put it there, or clear the setting to download it.", root, path.Base(f.path), f.repo.name)
	for _, dir := range checkouts(root, f.repo) {
		for _, found := range []string{filepath.Join(dir, filepath.FromSlash(f.path)), f.in(dir)} {
			size := fileSize(found)
			if size == 0 {
				continue
			}
			if isPointer(found) {
				problem = fmt.Errorf("%s is only a Git LFS pointer. Run `git lfs pull` in that clone, then try again.", found)
				continue
			}
			err := errChecksum
			if f.size == 0 || size == f.size {
				err = checkDigest(found, f.digest)
			}
			if !errors.Is(err, errChecksum) {
				return found, err
			}
			problem = fmt.Errorf("%s is damaged, or is not from revision %s of %s. Download it again.", found, f.repo.revision, f.repo.name)
		}
	}
	return "", problem
}

// checkouts lists the folders under root that may hold a repository's files:
// a flat download, a clone, or a snapshot in the Hugging Face cache.
func checkouts(root string, repo repository) []string {
	dirs := []string{root, filepath.Join(root, path.Base(repo.name)), filepath.Join(root, repo.name)}
	cached := "models--" + strings.ReplaceAll(repo.name, "/", "--")
	for _, parent := range []string{"", cached, filepath.Join("hub", cached)} {
		snapshots := filepath.Join(root, parent, "snapshots")
		entries, _ := os.ReadDir(snapshots) // most layouts have no such folder
		for _, e := range entries {
			dirs = append(dirs, filepath.Join(snapshots, e.Name()))
		}
	}
	return dirs
}

// isPointer reports whether a clone was made without its large files.
func isPointer(path string) bool {
	if fileSize(path) > 1024 {
		return false
	}
	data, _ := os.ReadFile(path) // the checksum reports an unreadable file
	return bytes.HasPrefix(data, []byte("version https://git-lfs"))
}
