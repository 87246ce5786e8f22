//go:build unix

package install

import (
	"context"
	"encoding/json"
	"flag"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"go.uber.org/goleak"

	"github.com/voiceagent/voiceagent/internal/browsers"
	"github.com/voiceagent/voiceagent/internal/rendezvous"
	"github.com/voiceagent/voiceagent/internal/stdio"
)

// TestMain lets the test binary, which is what Install copies, play the commands `install` and `host`.
func TestMain(m *testing.M) {
	var err error
	flag.Parse()
	switch flag.Arg(0) {
	case "install":
		_, err = Install(context.Background(), flag.Arg(1), options(flag.Arg(2)))
	case "host":
		err = playHost()
	default:
		goleak.VerifyTestMain(m)
	}
	if err != nil {
		panic(err)
	}
}

// started is how a host was started.
type started struct{ Args, Env []string }

// playHost listens for commands until its input ends, then says how it was started.
func playHost() error {
	stream, err := stdio.Take()
	if err != nil {
		return err
	}
	listener, err := rendezvous.Listen(os.Getenv(homeVariable))
	if err != nil {
		return err
	}
	defer listener.Close()
	_, _ = io.Copy(io.Discard, stream)
	_ = json.NewEncoder(stream).Encode(started{os.Args[1:], os.Environ()}) // a browser has gone by now
	return nil
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func options(profiles ...string) (o Options) {
	for _, dir := range profiles {
		o.Browsers = append(o.Browsers, browsers.Profile(dir))
	}
	return o
}

func mustInstall(t *testing.T, home string, o Options) Report {
	t.Helper()
	report, err := Install(t.Context(), home, o)
	must(t, err)
	return report
}

func write(t *testing.T, path, content string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, []byte(content), 0o700))
}

func run(t *testing.T, program string, args ...string) {
	t.Helper()
	if out, err := exec.Command(program, args...).CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", program, err, out)
	}
}

func manifestIn(profile string) string {
	return filepath.Join(profile, "NativeMessagingHosts", "org.voiceagent.host.json")
}

// faults returns the state of each faulty part.
func faults(in installation) map[string]State {
	states := map[string]State{}
	for _, f := range in.check(nil) {
		if f.Faulty() {
			states[f.Part] = f.State
		}
	}
	return states
}

func wantSound(t *testing.T, in installation) {
	t.Helper()
	if got := faults(in); len(got) > 0 {
		t.Errorf("faults: %v", got)
	}
}
