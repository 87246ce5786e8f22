// Package ownerdir makes and checks folders that only their owner can enter.
package ownerdir

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Make creates a folder, or takes one that the user already owns, and shuts
// everyone else out. It refuses a folder that belongs to another user or, like
// /tmp, to all of them.
func Make(dir string) error {
	if !filepath.IsAbs(dir) {
		return fmt.Errorf("%q is not an absolute path", dir)
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	info, err := os.Stat(dir)
	if err != nil {
		return err
	}
	if filepath.Dir(dir) == dir || info.Mode()&fs.ModeSticky != 0 || !owned(dir, info) {
		return fmt.Errorf("%s is shared or belongs to another user: set VOICEAGENT_HOME to a folder of your own", dir)
	}
	return restrict(dir)
}

// Verify returns an error unless dir is a real folder, not a link, that the
// user owns and nobody else can enter. On Windows it checks only the owner.
func Verify(dir string) error {
	info, err := os.Lstat(dir)
	if err != nil {
		return err
	}
	if !info.IsDir() || !owned(dir, info) || exposed(info) {
		return fmt.Errorf("%s is not a folder that only you can open: remove it and try again", dir)
	}
	return nil
}
