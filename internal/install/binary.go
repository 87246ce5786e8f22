package install

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"io"
	"os"
	"path/filepath"
)

// copyBinary installs the running program, unless that is what is installed.
func (in installation) copyBinary() (wrote bool, err error) {
	if in.binaryIsCurrent() {
		return false, nil
	}
	self, err := os.Open(runningProgram())
	if err != nil {
		return false, err
	}
	defer self.Close()
	staged, err := stage(in.scratchDir(), self, 0o700)
	if err != nil {
		return false, err
	}
	err = os.Rename(staged, in.binary())
	if err == nil || !in.windows {
		return true, err
	}
	aside, moveErr := in.moveBinaryAside()
	if moveErr != nil {
		return false, errors.Join(err, moveErr)
	}
	if err := os.Rename(staged, in.binary()); err != nil {
		return false, errors.Join(err, os.Rename(aside, in.binary()))
	}
	return true, nil
}

// moveBinaryAside frees the program's name on Windows, where a running program
// can be renamed but neither replaced nor removed.
func (in installation) moveBinaryAside() (string, error) {
	aside := filepath.Join(in.scratchDir(), rand.Text()+".old")
	return aside, os.Rename(in.binary(), aside)
}

func (in installation) binaryIsCurrent() bool {
	installed := digest(in.binary())
	return installed != nil && bytes.Equal(installed, digest(runningProgram())) && hasMode(in.binary(), 0o700)
}

// runningProgram returns a path to read this program from.
func runningProgram() string {
	// This one stays right when the file has been replaced or removed.
	if link := "/proc/self/exe"; exists(link) {
		return link
	}
	path, _ := os.Executable() // opening "" reports the failure
	return path
}

// digest returns nil for a file that cannot be read.
func digest(path string) []byte {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return nil
	}
	return hash.Sum(nil)
}
