package localmodel

import (
	"bufio"
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/engine/enginetest"
	"github.com/voiceagent/voiceagent/engine/ollama"
	"github.com/voiceagent/voiceagent/internal/ollamatest"
)

// starterVariable makes the test binary a process that starts Ollama at an address, and then waits.
const starterVariable = "VOICEAGENT_TEST_START_OLLAMA"

func TestMain(m *testing.M) {
	if address := os.Getenv(starterVariable); address != "" {
		fmt.Println(Ollama{URL: address, Dir: os.Getenv("HOME")}.Start(context.Background()))
		_, _ = io.Copy(io.Discard, os.Stdin)
		return
	}
	goleak.VerifyTestMain(m)
}

func deadAddress() string {
	s := httptest.NewServer(nil)
	s.Close()
	return s.URL
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want an error with %q", err, words)
	}
}

func TestOllamaStartsOnceAndEndsWithItsStarter(t *testing.T) {
	program, err := ollamatest.Program()
	must(t, err)
	address, home := deadAddress(), t.TempDir()
	var starters []*exec.Cmd
	var reports []io.Reader
	for range 2 {
		cmd := exec.CommandContext(t.Context(), os.Args[0])
		cmd.Env = []string{starterVariable + "=" + address, "HOME=" + home, "PATH=" + filepath.Dir(program)}
		_, err := cmd.StdinPipe()
		must(t, err)
		report, err := cmd.StdoutPipe()
		must(t, err)
		must(t, cmd.Start())
		starters, reports = append(starters, cmd), append(reports, report)
	}
	for _, report := range reports {
		if line, _ := bufio.NewReader(report).ReadString('\n'); line != "<nil>\n" {
			t.Errorf("a starter said %q", line)
		}
	}
	r, err := ollama.New(ollama.Config{Host: address})
	must(t, err)
	defer r.Close()
	_, err = r.Models(t.Context())
	must(t, err)

	for _, cmd := range starters {
		must(t, cmd.Process.Kill())
		_ = cmd.Wait() // it was killed
	}
	for deadline := time.Now().Add(time.Minute); listens(t.Context(), strings.TrimPrefix(address, "http://")); time.Sleep(startPoll) {
		if time.Now().After(deadline) {
			t.Fatal("Ollama outlived its starter")
		}
	}
}

func TestInstallingAndAProgramThatWillNotStart(t *testing.T) {
	t.Setenv("PATH", "")
	bin := t.TempDir()
	o := Ollama{URL: deadAddress(), Dir: filepath.Join(t.TempDir(), "with space"), SystemDirs: []string{bin}}
	must(t, os.WriteFile(filepath.Join(bin, "micromamba"), []byte(`#!/bin/sh
PATH=/bin:/usr/bin
while [ "$1" != --prefix ]; do shift; done
mkdir -p "$2/bin"
printf '#!/bin/sh\necho "Error: no room at $OLLAMA_HOST"; exit 1\n' >"$2/bin/ollama"
chmod +x "$2/bin/ollama"`), 0o755))
	installer, _ := o.Installer()
	must(t, o.Install(t.Context(), installer))
	wantError(t, o.Start(t.Context()), "no room at "+strings.TrimPrefix(o.URL, "http://"))

	for _, address := range []string{"http://192.0.2.1:11434", "http://example.invalid:11434", "https://127.0.0.1:1", "http://127.0.0.1:1/proxied"} {
		if (Ollama{URL: address}).Startable() {
			t.Errorf("a server would be started for %s", address)
		}
	}
}

// testWeights returns the GGUF file that Ollama made of the test model.
func testWeights(t *testing.T) (weights []byte) {
	blobs, _ := filepath.Glob(filepath.Join(ollamatest.ModelsDir(), "blobs", "*"))
	for _, blob := range blobs {
		f, err := os.Open(blob)
		must(t, err)
		magic, _ := bufio.NewReader(f).Peek(4)
		must(t, f.Close())
		if string(magic) == "GGUF" {
			weights, err = os.ReadFile(blob)
			must(t, err)
			return weights
		}
	}
	t.Fatal("The test model for Ollama is missing. Run scripts/test, which makes it.")
	return nil
}

func TestAGGUFRepositoryBecomesAModelThatAnswers(t *testing.T) {
	weights := testWeights(t)
	digest := fmt.Sprintf("%x", sha256.Sum256(weights))
	var broke atomic.Bool
	hub := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/api/models/Some/Model-GGUF/tree/main":
			fmt.Fprintf(w, `[{"path":"m-Q2_K.gguf","size":4,"lfs":{"oid":"%064d"}},{"path":"m-Q4_K_M.gguf","size":%d,"lfs":{"oid":%q}}]`, 0, len(weights), digest)
		case "/Some/Model-GGUF/resolve/main/m-Q2_K.gguf":
			fmt.Fprint(w, "junk")
		case "/Some/Model-GGUF/resolve/main/m-Q4_K_M.gguf":
			if !broke.Swap(true) {
				w.Header().Set("Content-Length", strconv.Itoa(len(weights)))
				_, _ = w.Write(weights[:1<<20])
				return
			}
			http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(weights))
		default:
			http.NotFound(w, r)
		}
	}))
	defer hub.Close()
	server, err := ollamatest.Serve(t.TempDir())
	must(t, err)
	defer server.Close()
	o := Ollama{URL: server.URL, Hub: hub.URL}

	wantError(t, o.Pull(t.Context(), "Some/Model-GGUF:q2_k", nil), "digest mismatch")
	wantError(t, o.Pull(t.Context(), "Some/Model-GGUF:Q9", nil), "no GGUF file for Q9")
	var done int64
	must(t, o.Pull(t.Context(), "Some/Model-GGUF", func(n, _ int64) { done = n }))
	if size := o.Size(t.Context(), "Some/Model-GGUF"); done != size || size != int64(len(weights)) {
		t.Errorf("progress reached %d of %d bytes", done, size)
	}

	// Ollama parses each template, and tells from it whether tools can be offered.
	for i, f := range formats {
		name := fmt.Sprint("format", i)
		must(t, Ollama{URL: server.URL, Client: hub.Client()}.job(t.Context(), "api/create", map[string]any{"model": name, "from": "Some/Model-GGUF", "template": f.template}, func(status) {}))
		r, err := ollama.New(ollama.Config{Host: server.URL, Model: name})
		must(t, err)
		if traits, err := r.Traits(t.Context()); err != nil || traits.CallsTools != (i == 0) {
			t.Errorf("%s: got %+v, %v", f.tokens, traits, err)
		}
		r.Close()
	}

	// Ollama knows this model's template, so take it away, as for a model that it does not know.
	o.Client = hub.Client()
	must(t, o.job(t.Context(), "api/create", map[string]any{"model": "bare", "from": "Some/Model-GGUF", "template": "{{ .Prompt }}"}, func(status) {}))
	must(t, o.mendTemplate(t.Context(), "bare"))
	if _, shown, err := o.send(t.Context(), http.MethodPost, "api/show", strings.NewReader(`{"model":"bare"}`)); !bytes.Contains(shown, []byte("range .Messages")) {
		t.Errorf("the template was not mended: %.300s, %v", shown, err)
	}

	r, err := ollama.New(ollama.Config{Host: server.URL, Model: "bare", Context: 128, Threads: 1})
	must(t, err)
	defer r.Close()
	ctx, enough := context.WithCancel(t.Context())
	defer enough()
	var answer string
	_, err = r.Reason(ctx, engine.Request{Instructions: "Answer briefly.", Messages: []engine.Message{{Role: engine.RoleUser, Text: enginetest.Question}}}, func(text string) {
		if answer += text; strings.Contains(answer, enginetest.Answer) {
			enough()
		}
	})
	if !strings.Contains(answer, enginetest.Answer) {
		t.Errorf("got %q, %v", answer, err)
	}
}

func TestPullingFromTheLibrary(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var req struct{ Model string }
		if r.URL.Path != "/api/pull" || json.NewDecoder(r.Body).Decode(&req) != nil {
			w.WriteHeader(http.StatusUnauthorized) // as the hub does for a name that it lacks
			return
		}
		fmt.Fprintln(w, `{"status":"pulling manifest"}`)
		if req.Model == "absent" {
			fmt.Fprintln(w, `{"error":"pull model manifest: file does not exist"}`)
			return
		}
		fmt.Fprintln(w, `{"status":"pulling a","digest":"a","total":900,"completed":900}`)
		if req.Model != "broken" {
			fmt.Fprintln(w, `{"status":"pulling b","digest":"b","total":100,"completed":100}`+"\n"+`{"status":"success"}`)
		}
	}))
	defer server.Close()
	o := Ollama{URL: server.URL, Hub: server.URL}
	for _, name := range []string{"qwen3:0.6b", "someone/theirs"} {
		var done, total int64
		if err := o.Pull(t.Context(), name, func(d, t int64) { done, total = d, t }); err != nil || done != 1000 || total != 1000 {
			t.Errorf("%s: got %d of %d, %v", name, done, total, err)
		}
	}
	wantError(t, o.Pull(t.Context(), "absent", nil), "file does not exist")
	wantError(t, o.Pull(t.Context(), "broken", nil), "cut off")
}

func TestTheSuggestedModelTakesUnderAThirdOfTheMemory(t *testing.T) {
	for gigabytes, fits := range map[int64]bool{2: false, 4: true, 6: true, 8: true, 64: true} {
		if s, ok := suggestFor(uint64(gigabytes) * 0.97e9); ok != fits || s.Bytes*3 > gigabytes*1e9 {
			t.Errorf("%d GB: got %+v, %v", gigabytes, s, ok)
		}
	}
}

func TestChoosingAmongARepositorysFiles(t *testing.T) {
	for _, c := range []struct{ paths, quantization, want string }{
		{"m-BF16.gguf m-F16.gguf", "F16", "m-F16.gguf"},
		{"m.IQ2_K.gguf m.Q2_K.gguf", "Q2_K", "m.Q2_K.gguf"},
		{"m-imatrix.gguf m-Q8_0.gguf", "", "m-Q8_0.gguf"},
		{`../m-Q4_K_M.gguf ..\m.gguf %2e%2e%2fm.gguf model/../../x.safetensors model.safetensors`, "", "model.safetensors"},
	} {
		var files []file
		for i, path := range strings.Fields(c.paths) {
			files = append(files, file{Path: path, Size: int64(i + 1)})
		}
		if got, err := chooseFiles(files, c.quantization); len(got) != 1 || got[0].Path != c.want {
			t.Errorf("%s: got %v, %v", c.paths, got, err)
		}
	}
}

// A name that was meant for a hosted service may also be a repository's.
func TestARepositoryThatCannotRunHereIsNotFetched(t *testing.T) {
	for listing, want := range map[string]string{
		fmt.Sprintf(`[{"path":"model.safetensors","size":%d,"lfs":{"oid":"%064d"}}]`, int64(1e15), 0): "memory",
		`[{"path":"model.safetensors","size":4,"lfs":{"oid":"0/../../pull"}}]`:                        "checksum",
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path != "/api/models/maker/model/tree/main" {
				t.Errorf("%s was asked for", r.URL.Path)
				w.WriteHeader(http.StatusNotFound)
			}
			fmt.Fprint(w, listing)
		}))
		wantError(t, Ollama{URL: server.URL, Hub: server.URL}.Pull(t.Context(), "maker/model", nil), want)
		server.Close()
	}
}

// A slowPull is an Ollama that repeats each report for some minutes, then succeeds.
type slowPull struct {
	reports []string
	minutes int
}

func (s slowPull) RoundTrip(req *http.Request) (*http.Response, error) {
	r, w := io.Pipe()
	go func() {
		defer func() { w.CloseWithError(req.Context().Err()) }()
		for _, report := range s.reports {
			for range s.minutes * 6 {
				fmt.Fprintln(w, report)
				select {
				case <-time.After(10 * time.Second):
				case <-req.Context().Done():
					return
				}
			}
		}
		fmt.Fprintln(w, `{"status":"success"}`)
	}()
	return &http.Response{StatusCode: http.StatusOK, Body: r}, nil
}

func TestAPullEndsOnlyIfItsDownloadStalls(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pull := func(minutes int, reports ...string) error {
			o := Ollama{URL: "http://ollama.invalid", Client: &http.Client{Transport: slowPull{reports, minutes}}}
			return o.pullFromLibrary(t.Context(), "some:1b", func(int64, int64) {})
		}
		layer := func(done int) string {
			return fmt.Sprintf(`{"status":"pulling a","digest":"a","total":9,"completed":%d}`, done)
		}
		wantError(t, pull(60, `{"status":"pulling manifest"}`), "nothing")
		wantError(t, pull(60, layer(1)), "nothing")
		must(t, pull(1, layer(1), layer(2), layer(3), layer(4)))
		must(t, pull(60, `{"status":"verifying sha256 digest"}`))
	})
}

func TestAnOllamaThatNeverListensIsEnded(t *testing.T) {
	bin := t.TempDir()
	t.Setenv("PATH", bin)
	must(t, os.WriteFile(filepath.Join(bin, "ollama"), []byte("#!/bin/sh\necho $$; exec /bin/sleep 60"), 0o755))
	o := Ollama{URL: deadAddress(), Dir: t.TempDir()}
	ctx, giveUp := context.WithCancel(t.Context())
	defer giveUp()
	ended := make(chan error)
	go func() { ended <- o.Start(ctx) }()
	var pid int
	for pid == 0 {
		select {
		case err := <-ended:
			t.Fatalf("the program did not run: %v", err)
		case <-time.After(startPoll):
			log, _ := os.ReadFile(filepath.Join(o.Dir, "serve.log"))
			pid, _ = strconv.Atoi(strings.TrimSpace(string(log)))
		}
	}
	server, err := os.FindProcess(pid)
	must(t, err)
	giveUp()
	wantError(t, <-ended, "canceled")
	for deadline := time.Now().Add(10 * time.Second); server.Signal(syscall.Signal(0)) == nil; time.Sleep(startPoll) {
		if time.Now().After(deadline) {
			must(t, server.Kill())
			t.Fatal("it was left running, and each new try would add another")
		}
	}
}
