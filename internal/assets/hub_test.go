package assets

import (
	"bytes"
	"crypto/md5"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/voiceagent/voiceagent/internal/onnx/whispergraph/toy"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const unpinnedVoice = "pt_PT-tugão-medium"

var voiceData = bytes.Repeat([]byte("0123456789"), 100_000)

// A hub serves small files as Hugging Face serves large ones: only at their
// revision, behind a redirect, and by range. The pins name them during the test.
type hub struct {
	files map[string][]byte // by path in the address

	mu     sync.Mutex
	fault  http.HandlerFunc // answers for a voice's model while faults is positive
	faults int
	ranges []string // of the requests for one
}

func newHub(t *testing.T) (*hub, Store) {
	h := &hub{files: map[string][]byte{}}
	publish := func(f *file, data []byte) {
		f.size, f.digest = int64(len(data)), fmt.Sprintf("%x", sha256.Sum256(data))
		h.files["/"+f.repo.name+"/resolve/"+f.repo.revision+"/"+f.path] = data
	}
	whisper := whisperModel(DefaultWhisper, "abc", 0, "", 0, "")
	sources := toy.Files()
	for i, f := range whisper.files {
		publish(&whisper.files[i], sources[f.path])
	}
	voice := publicDomainVoice(DefaultVoice, 0, "", 0, "")
	other, _ := namedVoice(unpinnedVoice)
	var listed []string
	for i, data := range [][]byte{[]byte("{}"), voiceData} {
		publish(&voice.files[i], data)
		publish(&other.files[i], data)
		listed = append(listed, fmt.Sprintf(`%q: {"size_bytes": %d, "md5_digest": "%x"}`, other.files[i].path, len(data), md5.Sum(data)))
	}
	list := voiceIndex
	publish(&list, fmt.Appendf(nil, `{%q: {"files": {%s}}}`, unpinnedVoice, strings.Join(listed, ",")))
	set(t, &pinned, []Model{whisper, voice})
	set(t, &voiceIndex, list)
	set(t, &retryDelay, 0)

	server := httptest.NewServer(h)
	t.Cleanup(server.Close)
	return h, Store{Dir: filepath.Join(t.TempDir(), "models"), Endpoint: server.URL + "/"}
}

func (h *hub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	path, redirected := strings.CutPrefix(r.URL.Path, "/cdn")
	data, ok := h.files[path]
	if !ok {
		http.NotFound(w, r)
		return
	}
	if !redirected {
		http.Redirect(w, r, "/cdn"+r.URL.EscapedPath(), http.StatusFound)
		return
	}
	serve := func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(data))
	}
	if strings.HasSuffix(path, ".onnx") {
		h.mu.Lock()
		if h.ranges = append(h.ranges, r.Header.Get("Range")); h.faults > 0 {
			serve, h.faults = h.fault, h.faults-1
		}
		h.mu.Unlock()
	}
	serve(w, r)
}

func (h *hub) fail(times int, fault http.HandlerFunc) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.faults, h.fault = times, fault
}

func (h *hub) wantRanges(t *testing.T, want ...string) {
	t.Helper()
	h.mu.Lock()
	defer h.mu.Unlock()
	if !slices.Equal(h.ranges, want) {
		t.Errorf("the requests had ranges %q, want %q", h.ranges, want)
	}
}

func set[T any](t *testing.T, variable *T, value T) {
	old := *variable
	*variable = value
	t.Cleanup(func() { *variable = old })
}

func lookup(t *testing.T, s Store, name string) Model {
	t.Helper()
	m, err := s.Lookup(name)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func pull(t *testing.T, s Store, name string) error {
	return s.Meet(t.Context(), s.Need(lookup(t, s, name)), MeetOptions{})
}

func mustPull(t *testing.T, s Store, name string) Model {
	t.Helper()
	if err := pull(t, s, name); err != nil {
		t.Fatal(err)
	}
	m := lookup(t, s, name)
	if !m.Installed {
		t.Fatalf("%s is not installed", name)
	}
	if data, _ := os.ReadFile(m.Path); m.Kind == Voice && !bytes.Equal(data, voiceData) {
		t.Fatalf("%s has the wrong contents", m.Path)
	}
	return m
}

func wantError(t *testing.T, err error, phrase string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), phrase) {
		t.Fatalf("got %v, want an error that says %q", err, phrase)
	}
}

func write(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, data, 0o755); err != nil {
		t.Fatal(err)
	}
}
