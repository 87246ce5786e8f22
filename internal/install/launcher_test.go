//go:build unix

package install

import (
	"io/fs"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/voiceagent/voiceagent/internal/browsers"
)

func TestAnyValueReachesTheHostUnchanged(t *testing.T) {
	in := at(filepath.Join(t.TempDir(), awkward))
	write(t, in.binary(), "#!/bin/sh\nprintf %s \"$VALUE\"\n")
	rapid.Check(t, func(t *rapid.T) {
		value := rapid.StringOf(rapid.RuneFrom([]rune("a '\"\\$`%!&;*~#(){}é声"))).Draw(t, "value")
		script, err := in.launcherScript(map[string]string{"VALUE": value})
		if err != nil {
			t.Fatal(err)
		}
		if got, err := exec.Command("/bin/sh", "-c", string(script)).Output(); err != nil || string(got) != value {
			t.Fatalf("got %q, %v", got, err)
		}
	})
}

func TestBadVariablesAreRefusedBeforeAnythingIsWritten(t *testing.T) {
	home := filepath.Join(t.TempDir(), "home")
	for name, value := range map[string]string{
		"OPENROUTER_API_KEY": "marker", "HF_TOKEN": "marker", "A B": "marker", "": "marker",
		"LINES": "marker\nmore", "BYTES": "marker\xff", "LONG": strings.Repeat("marker", maxValue),
	} {
		_, err := Install(t.Context(), home, Options{Env: map[string]string{name: value}})
		if err == nil || strings.Contains(err.Error(), "marker") || exists(home) {
			t.Errorf("%q: got %v", name, err)
		}
	}
}

func TestTheBatchFile(t *testing.T) {
	script := string(batchScript(map[string]string{homeVariable: `C:\Zoë (100%)!\a&b`, "V": `"^|<>`}))
	const ending = "65001 <nul >nul 2>nul\r\n" +
		`set V=^"^^^|^<^>` + "\r\n" +
		`set VOICEAGENT_HOME=C:\Zoë ^(100%%^)!\a^&b` + "\r\n" +
		`"%~dp0voiceagent.exe" host %* & exit /b` + "\r\n"
	if !strings.HasPrefix(script, "@echo off\r\n") || !strings.HasSuffix(script, ending) {
		t.Errorf("got:\n%s", script)
	}
}

type memoryRegistry map[string]string

func (r memoryRegistry) get(key string) (string, error) {
	if value, ok := r[key]; ok {
		return value, nil
	}
	return "", fs.ErrNotExist
}

func (r memoryRegistry) set(key, value string) error {
	r[key] = value
	return nil
}

func (r memoryRegistry) remove(key string) error {
	_, err := r.get(key)
	delete(r, key)
	return err
}

func TestOnWindowsTheRegistryNamesTheManifest(t *testing.T) {
	keys := memoryRegistry{}
	in := installation{home: t.TempDir(), windows: true, registry: keys}
	_, err := in.install(t.Context(), Options{Browsers: []browsers.Browser{
		{Name: "Chrome", HostLocations: []string{"chrome"}},
		{Name: "Brave", HostLocations: []string{"chrome"}},
		{Name: "Edge", HostLocations: []string{"edge"}},
	}})
	must(t, err)
	wantSound(t, in)
	if manifest := keys[`chrome\org.voiceagent.host`]; !holds(manifest, in.manifest()) || filepath.Ext(in.launcher()) != ".bat" {
		t.Errorf("keys: %v", keys)
	}

	keys[`edge\org.voiceagent.host`] = filepath.Join(t.TempDir(), "bin", manifestName)
	removal, err := in.uninstall(t.Context())
	if err != nil || len(removal.Unregistered) != 2 || len(removal.Kept) != 1 || len(keys) != 1 || exists(in.binDir()) {
		t.Errorf("got %+v, %v; keys: %v", removal, err, keys)
	}
}
