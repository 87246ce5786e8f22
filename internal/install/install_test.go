//go:build unix

package install

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/voiceagent/voiceagent/extension"
	"github.com/voiceagent/voiceagent/internal/browsers"
	"github.com/voiceagent/voiceagent/internal/config"
	"github.com/voiceagent/voiceagent/internal/ownerdir"
	"github.com/voiceagent/voiceagent/internal/protocol"
)

const awkward = `Zoë's "100%" $HOME; 声 & <b>`

func TestTheHostStartsWithNoEnvironmentAfterTheInstallerIsGone(t *testing.T) {
	home, profile, installer := filepath.Join(t.TempDir(), awkward), t.TempDir(), filepath.Join(t.TempDir(), "installer")
	run(t, "cp", os.Args[0], installer)
	run(t, installer, "install", home, profile)
	must(t, os.Remove(installer))
	must(t, ownerdir.Verify(home))

	content, err := os.ReadFile(manifestIn(profile))
	must(t, err)
	var manifest map[string]any
	must(t, json.Unmarshal(content, &manifest))
	origin := "chrome-extension://" + extension.ID + "/"
	if manifest["name"] != "org.voiceagent.host" || manifest["type"] != "stdio" || !slices.Equal(manifest["allowed_origins"].([]any), []any{origin}) {
		t.Errorf("manifest: %s", content)
	}
	host := exec.Command(manifest["path"].(string), origin, "two words")
	host.Env = []string{}
	out, err := host.Output()
	must(t, err)
	var got started
	must(t, json.Unmarshal(out, &got))
	if !slices.Equal(got.Args, []string{"host", origin, "two words"}) || !slices.Contains(got.Env, "VOICEAGENT_HOME="+home) {
		t.Errorf("got %+v", got)
	}

	run(t, at(home).binary(), "install", home, profile) // from the installed copy
	wantSound(t, at(home))
}

func TestInstallingAgainUpgradesInPlace(t *testing.T) {
	in, first, second := at(t.TempDir()), t.TempDir(), t.TempDir()
	if !mustInstall(t, in.home, options(first)).Changed || mustInstall(t, in.home, options(first)).Changed {
		t.Error("Changed should be true, then false")
	}

	// An older version, still running.
	older, err := exec.LookPath("cat")
	must(t, err)
	must(t, os.Remove(in.binary()))
	run(t, "cp", older, in.binary())
	running := exec.Command(in.binary())
	running.Args[0] = "cat"
	input, err := running.StdinPipe()
	must(t, err)
	must(t, running.Start())
	write(t, in.launcher(), "old")
	write(t, filepath.Join(in.extensionDir(), "retired", "main.js"), "old")
	must(t, os.RemoveAll(filepath.Join(in.extensionDir(), "background")))
	write(t, filepath.Join(in.extensionDir(), "background"), "a file, where there is now a folder")
	manifest := filepath.Join(in.extensionDir(), "manifest.json")
	write(t, manifest, "old")
	opened, err := os.Open(manifest)
	must(t, err)
	defer opened.Close()
	if got := faults(in); !maps.Equal(got, map[string]State{"binary": Stale, "launcher": Stale, "extension": Stale}) {
		t.Errorf("before: %v", got)
	}

	if !mustInstall(t, in.home, options(second)).Changed {
		t.Error("nothing changed")
	}
	must(t, errors.Join(input.Close(), running.Wait()))
	wantSound(t, in)
	if info, _ := opened.Stat(); info.Size() != int64(len("old")) {
		t.Error("a file changed under its reader")
	}
	if exists(filepath.Join(in.extensionDir(), "retired")) || exists(in.scratchDir()) {
		t.Error("stale files were left")
	}
	if r, _ := in.readRecord(); len(r.Registrations) != 2 {
		t.Errorf("recorded %+v, want both profiles", r)
	}
}

func TestInstallsAtOnceAllCount(t *testing.T) {
	home := filepath.Join(t.TempDir(), "home")
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() { mustInstall(t, home, options(t.TempDir())) })
	}
	wg.Wait()
	wantSound(t, at(home))
	if r, _ := at(home).readRecord(); len(r.Registrations) != 4 {
		t.Errorf("recorded %+v", r)
	}
}

func TestOneBadBrowserDoesNotStopTheOthers(t *testing.T) {
	home, notAFolder := t.TempDir(), filepath.Join(t.TempDir(), "file")
	write(t, notAFolder, "")
	snap := browsers.Profile(t.TempDir())
	snap.Sandbox = browsers.Snap

	if _, err := Install(t.Context(), home, Options{}); !errors.Is(err, browsers.ErrNone) {
		t.Errorf("with no browser: %v", err)
	}
	if _, err := Install(t.Context(), home, Options{Browsers: []browsers.Browser{snap}}); err == nil || !strings.Contains(err.Error(), "Snap") {
		t.Errorf("with only a Snap: %v", err)
	}
	o := options(notAFolder, t.TempDir())
	o.Browsers = append(o.Browsers, snap)
	if report := mustInstall(t, home, o); len(report.Registered) != 1 || len(report.Skipped) != 2 || exists(manifestIn(snap.UserDataDir)) {
		t.Errorf("got %+v", report)
	}
	_, err := Uninstall(t.Context(), home)
	must(t, err)
}

func TestSomeoneElsesExtensionFolderIsLeftAlone(t *testing.T) {
	home := t.TempDir()
	source := filepath.Join(at(home).extensionDir(), "src", "main.ts")
	write(t, source, "work")
	if _, err := Install(t.Context(), home, options(t.TempDir())); err == nil {
		t.Error("installed over it")
	}
	if _, err := Uninstall(t.Context(), home); err != nil || !exists(source) {
		t.Errorf("it is gone, or %v", err)
	}
}

func TestADamagedRecordIsMendedByInstalling(t *testing.T) {
	in, o := at(t.TempDir()), options(t.TempDir())
	mustInstall(t, in.home, o)
	write(t, in.recordFile(), "{")
	if _, err := Uninstall(t.Context(), in.home); err == nil || !strings.Contains(err.Error(), "voiceagent install") {
		t.Errorf("got %v", err)
	}
	mustInstall(t, in.home, o)
	wantSound(t, in)
}

func TestAFirstFormatRecordIsReadAndALaterOneLeftAlone(t *testing.T) {
	in, profile := at(t.TempDir()), t.TempDir()
	mustInstall(t, in.home, options(profile))

	const later = `{"version": 2, "registrations": {}}`
	write(t, in.recordFile(), later)
	_, installErr := Install(t.Context(), in.home, options(profile))
	_, uninstallErr := Uninstall(t.Context(), in.home)
	if left, _ := os.ReadFile(in.recordFile()); !errors.Is(installErr, config.ErrNewer) || !errors.Is(uninstallErr, config.ErrNewer) || string(left) != later {
		t.Errorf("got %v and %v, and the record is %s", installErr, uninstallErr, left)
	}

	location := filepath.Join(profile, "NativeMessagingHosts")
	write(t, in.recordFile(), fmt.Sprintf(`{"version": 1, "host": %q, "env": {"A": "b"}, "runtime": "library.so",
		"registrations": [{"browser": "Sample", "location": %q}]}`, protocol.HostName, location))
	want := record{1, protocol.HostName, map[string]string{"A": "b"}, "library.so", []Registration{{Browser: "Sample", Location: location}}}
	if got, err := in.readRecord(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestUninstallRemovesOnlyWhatIsItsOwn(t *testing.T) {
	in, other, ours, shared := at(t.TempDir()), t.TempDir(), t.TempDir(), t.TempDir()
	users := []string{
		filepath.Join(in.home, "config.toml"), filepath.Join(in.home, "models", "model.onnx"),
		filepath.Join(in.binDir(), "library.so"), filepath.Join(ours, "NativeMessagingHosts", "another.json"),
	}
	for _, path := range users {
		write(t, path, "keep")
	}
	mustInstall(t, in.home, options(ours, shared))
	if got := mustInstall(t, other, options(shared)).Registered[0].TakenFrom; got != in.home {
		t.Errorf("taken from %q, want %q", got, in.home)
	}
	if got := faults(in); !maps.Equal(got, map[string]State{browsers.Profile(shared).Name: Stale}) {
		t.Errorf("after the takeover: %v", got)
	}

	alias := filepath.Join(t.TempDir(), "alias")
	must(t, os.Symlink(in.home, alias))
	removal, err := Uninstall(t.Context(), alias)
	if err != nil || len(removal.Unregistered) != 1 || len(removal.Kept) != 1 {
		t.Errorf("got %+v, %v", removal, err)
	}
	for _, path := range []string{manifestIn(ours), in.binary(), in.launcher(), in.extensionDir(), in.guide(), in.recordFile(), in.scratchDir()} {
		if exists(path) {
			t.Errorf("%s was left", path)
		}
	}
	for _, path := range users {
		if !exists(path) {
			t.Errorf("%s was removed", path)
		}
	}
	wantSound(t, at(other))
	if again, err := Uninstall(t.Context(), in.home); err != nil || len(again.Removed) > 0 {
		t.Errorf("the second time: %+v, %v", again, err)
	}
}

func TestTheRuntimeIsInstalledUpgradedAndRemoved(t *testing.T) {
	in, o, archive := at(t.TempDir()), options(t.TempDir()), t.TempDir()
	libraries := func() []string {
		found, _ := fs.Glob(os.DirFS(in.binDir()), "lib*")
		return found
	}
	for _, name := range []string{"libonnxruntime.so.1.32.0", "libonnxruntime.so.1.40.0"} {
		o.Runtime = filepath.Join(archive, name)
		write(t, o.Runtime, name)
		if changed := mustInstall(t, in.home, o).Changed; !changed || !slices.Equal(libraries(), []string{name}) {
			t.Errorf("got %q, changed: %v; want only %s", libraries(), changed, name)
		}
	}
	installed := filepath.Join(in.binDir(), libraries()[0])
	for _, o.Runtime = range []string{installed, ""} { // by the installed program, then by one with no runtime
		if mustInstall(t, in.home, o).Changed || !exists(installed) {
			t.Errorf("installing with %q did not leave it alone", o.Runtime)
		}
	}

	must(t, os.Rename(installed, installed+".aside"))
	if got := faults(in); !maps.Equal(got, map[string]State{"runtime": Missing}) {
		t.Errorf("without it: %v", got)
	}
	must(t, os.Rename(installed+".aside", installed))
	_, err := Uninstall(t.Context(), in.home)
	if left, _ := os.ReadDir(in.home); err != nil || len(left) > 0 {
		t.Errorf("uninstalling left %v, %v", left, err)
	}
}

func TestCheck(t *testing.T) {
	in, profile := at(filepath.Join(t.TempDir(), "home")), t.TempDir()
	if got := faults(in); exists(in.home) || !maps.Equal(got, map[string]State{"binary": Missing, "launcher": Missing, "extension": Missing, "browser": Missing}) {
		t.Errorf("before installing: %v", got)
	}
	o := options(profile)
	o.Env = map[string]string{"OLLAMA_HOST": "127.0.0.1:1"}
	mustInstall(t, in.home, o)
	must(t, os.Remove(manifestIn(profile)))
	var got []State
	for _, f := range Check(in.home, options(profile, t.TempDir()).Browsers) {
		if got = append(got, f.State); (f.Advice == "") != (f.State == OK) {
			t.Errorf("advice: %+v", f)
		}
	}
	if want := []State{OK, OK, OK, Missing, Unused}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
