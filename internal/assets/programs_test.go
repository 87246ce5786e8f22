//go:build unix

package assets

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// A system is a folder of scripts that are the only programs installed.
type system struct {
	*testing.T
	bin string
}

func newSystem(t *testing.T) system {
	sys := system{t, t.TempDir()}
	t.Setenv("PATH", "")
	set(t, &programDirs, []string{sys.bin})
	set(t, &libraryDirs, []string{sys.bin})
	return sys
}

func (sys system) program(name, script string) {
	write(sys.T, filepath.Join(sys.bin, name), fmt.Appendf(nil, "#!/bin/sh\nPATH=/usr/bin:/bin\ncd '%s'\necho \"%s $*\" >>log\n%s\n", sys.bin, name, script))
}

func (sys system) log() string {
	log, _ := os.ReadFile(filepath.Join(sys.bin, "log"))
	return strings.ReplaceAll(string(log), sys.bin+"/", "")
}

func needFor(t *testing.T, s Store, title string) Need {
	t.Helper()
	needs, err := s.Needs(DefaultWhisper, DefaultVoice)
	for _, need := range needs {
		if need.Title == title {
			return need
		}
	}
	t.Fatalf("%s is not among %+v, %v", title, needs, err)
	return Need{}
}

// aptGet finds no package until its lists are renewed.
const aptGet = `case $1 in update) touch lists;; *) test -e lists && cp apt-get espeak-ng;; esac`

func TestEspeakAsRoot(t *testing.T) {
	sys, s := newSystem(t), Store{Dir: t.TempDir()}
	set(t, &isRoot, true)
	sys.program("apt-get", aptGet)
	need := needFor(t, s, espeakName)
	if err := s.Meet(t.Context(), need, MeetOptions{}); err != nil || !need.Automatic || s.Espeak() != filepath.Join(sys.bin, espeakName) {
		t.Errorf("got %v, %+v and %q", err, need, s.Espeak())
	}
	if want := "apt-get install -y espeak-ng\napt-get update\napt-get install -y espeak-ng\n"; sys.log() != want {
		t.Errorf("ran %q, want %q", sys.log(), want)
	}
}

func TestSudoAsksOnlyAtATerminal(t *testing.T) {
	sys, s := newSystem(t), Store{Dir: t.TempDir()}
	set(t, &isRoot, false)
	sys.program("apt-get", aptGet)
	sys.program("sudo", `case $1 in -n) echo "sudo: a password is required"; exit 1;; -v) ;; *) exec "$@";; esac`)
	need := needFor(t, s, espeakName)
	if need.Automatic || !need.Sudo {
		t.Errorf("got %+v", need)
	}
	wantError(t, s.Meet(t.Context(), need, MeetOptions{}), "a password is required). Run: sudo apt-get install -y espeak-ng")
	if err := s.Meet(t.Context(), need, MeetOptions{Terminal: &Terminal{Out: io.Discard}}); err != nil {
		t.Error(err)
	}
}

func TestWhatCannotBeInstalledSaysWhatToRun(t *testing.T) {
	sys, s := newSystem(t), Store{Dir: t.TempDir()}
	set(t, &isRoot, false)
	wantError(t, s.Meet(t.Context(), needFor(t, s, espeakName), MeetOptions{}), "Install espeak-ng")
	sys.program("dnf", "")
	for title, command := range map[string]string{espeakName: "sudo dnf install -y espeak-ng", runtimeTitle: "sudo dnf install -y python3-pip"} {
		need := needFor(t, s, title)
		if need.Automatic || need.Sudo || need.Command != command {
			t.Errorf("got %+v", need)
		}
		wantError(t, s.Meet(t.Context(), need, MeetOptions{}), command)
	}
	if sys.log() != "" {
		t.Errorf("ran %q", sys.log())
	}
}

func TestSettingsAreNeverPassedOver(t *testing.T) {
	library := InstalledRuntime(t)
	sys := newSystem(t)
	sys.program(espeakName, "")
	if err := os.Symlink(library, filepath.Join(sys.bin, "libonnxruntime.so.1")); err != nil {
		t.Fatal(err)
	}
	write(t, filepath.Join(sys.bin, "libonnxruntime.so"), []byte("unusable"))
	for _, s := range []Store{{Dir: t.TempDir()}, {Dir: t.TempDir(), RuntimePath: sys.bin, EspeakPath: sys.bin}} {
		if s.Runtime() != filepath.Join(sys.bin, "libonnxruntime.so.1") || s.Espeak() != filepath.Join(sys.bin, espeakName) {
			t.Errorf("%+v found %q and %q", s, s.Runtime(), s.Espeak())
		}
	}
	wrong := filepath.Join(t.TempDir(), "typo")
	s := Store{Dir: t.TempDir(), RuntimePath: wrong, EspeakPath: wrong}
	for _, title := range []string{runtimeTitle, espeakName} {
		wantError(t, s.Meet(t.Context(), needFor(t, s, title), MeetOptions{}), wrong)
	}
}

// pinWheel packs a library as ONNX Runtime's makers do.
func pinWheel(t *testing.T, library []byte) (wheel, []byte) {
	w := wheels[platform]
	var archive bytes.Buffer
	z := zip.NewWriter(&archive)
	for name, data := range map[string][]byte{"LICENSE": nil, "ThirdPartyNotices.txt": nil, "capi/" + w.library: library} {
		member, _ := z.CreateHeader(&zip.FileHeader{Name: "onnxruntime/" + name})
		_, _ = member.Write(data)
	}
	if err := z.Close(); err != nil {
		t.Fatal(err)
	}
	w.digest, w.librarySize = fmt.Sprintf("%x", sha256.Sum256(archive.Bytes())), int64(len(library))
	set(t, &wheels, map[string]wheel{platform: w})
	return w, archive.Bytes()
}

func TestRuntimeThroughPip(t *testing.T) {
	library, err := os.ReadFile(InstalledRuntime(t))
	if err != nil {
		t.Fatal(err)
	}
	sys, s := newSystem(t), Store{Dir: t.TempDir()}
	w, archive := pinWheel(t, library)
	meet := func() error { return s.Meet(t.Context(), needFor(t, s, runtimeTitle), MeetOptions{}) }
	planned := s.Runtime()

	sys.program("pip3", `echo "ERROR: No matching distribution found"; exit 1`)
	wantError(t, meet(), "No matching distribution")

	sys.program("pip3", `while [ "$1" != --dest ]; do shift; done; cp *.whl "$2"`)
	write(t, filepath.Join(sys.bin, w.name()), archive[1:])
	wantError(t, meet(), "checksum")

	write(t, filepath.Join(sys.bin, w.name()), archive)
	if err := meet(); err != nil {
		t.Fatal(err)
	}
	if found, err := s.findRuntime(); err != nil || found != planned {
		t.Errorf("found %q, %v; want %q", found, err, planned)
	}
}

func TestALibraryThatDoesNotLoadIsNotKept(t *testing.T) {
	newSystem(t)
	s := Store{Dir: t.TempDir(), Source: t.TempDir()}
	w, archive := pinWheel(t, []byte("for another system"))
	write(t, filepath.Join(s.Source, w.name()), archive)
	wantError(t, s.Meet(t.Context(), needFor(t, s, runtimeTitle), MeetOptions{}), "does not run on this system")
	needFor(t, s, runtimeTitle)
}
