//go:build unix

package ownerdir

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func folder(t *testing.T, mode fs.FileMode) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.Chmod(dir, mode); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestMakeShutsOthersOut(t *testing.T) {
	for _, dir := range []string{folder(t, 0o755), filepath.Join(t.TempDir(), "new", "home")} {
		if Verify(dir) == nil {
			t.Errorf("%s passed before Make", dir)
		}
		if err := Make(dir); err != nil {
			t.Fatal(err)
		}
		if err := Verify(dir); err != nil {
			t.Error(err)
		}
	}
}

func TestMakeLeavesASharedFolderAlone(t *testing.T) {
	shared := folder(t, 0o777|fs.ModeSticky)
	err := Make(shared)
	if info, _ := os.Stat(shared); err == nil || info.Mode().Perm() != 0o777 {
		t.Errorf("got %v, and mode %v", err, info.Mode())
	}
}

func TestVerifyRefusesALink(t *testing.T) {
	link := filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(folder(t, 0o700), link); err != nil {
		t.Fatal(err)
	}
	if Verify(link) == nil {
		t.Error("a link passed")
	}
}

func TestAnotherUsersFolderIsNotOwned(t *testing.T) {
	dir := t.TempDir()
	info, err := os.Stat(dir)
	if err != nil {
		t.Fatal(err)
	}
	info.Sys().(*syscall.Stat_t).Uid++ // only root could really give it away
	if owned(dir, info) {
		t.Error("it counts as ours")
	}
}
