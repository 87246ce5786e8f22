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
	"testing"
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
