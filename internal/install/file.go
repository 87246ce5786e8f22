package install

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

// writeFile replaces a file in the home folder, unless it is already right.
func (in installation) writeFile(path string, content []byte, mode fs.FileMode) (wrote bool, err error) {
	return replace(path, content, mode, in.scratchDir())
}

// replace is writeFile by way of a folder on the same disk as path.
func replace(path string, content []byte, mode fs.FileMode, via string) (wrote bool, err error) {
	if holds(path, content) && hasMode(path, mode) {
		return false, nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return false, err
	}
	staged, err := stage(via, bytes.NewReader(content), mode)
	if err != nil {
		return false, err
	}
	defer os.Remove(staged)
	return true, os.Rename(staged, path)
}

// stage writes a new file in dir, all the way to the disk, and returns its path.
func stage(dir string, content io.Reader, mode fs.FileMode) (string, error) {
	file, err := os.CreateTemp(dir, ".voiceagent-*")
	if err != nil {
		return "", err
	}
	_, err = io.Copy(file, content)
	if err := errors.Join(err, file.Chmod(mode), file.Sync(), file.Close()); err != nil {
		_ = os.Remove(file.Name())
		return "", err
	}
	return file.Name(), nil
}

func holds(path string, content []byte) bool {
	if info, err := os.Stat(path); err != nil || info.Size() != int64(len(content)) {
		return false
	}
	present, err := os.ReadFile(path)
	return err == nil && bytes.Equal(present, content)
}

func hasMode(path string, mode fs.FileMode) bool {
	info, err := os.Stat(path)
	return err == nil && (runtime.GOOS == "windows" || info.Mode().Perm() == mode)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
