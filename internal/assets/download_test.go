package assets

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

func partial(s Store) string { return filepath.Join(s.workDir(DefaultVoice), DefaultVoice+".onnx") }

func sendStart(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Length", strconv.Itoa(len(voiceData)))
	_, _ = w.Write(voiceData[:1000])
	w.(http.Flusher).Flush()
}

func TestWhisperIsBuiltAndItsWeightsAreDropped(t *testing.T) {
	_, s := newHub(t)
	need := s.Need(lookup(t, s, "base"))
	var last int64
	err := s.Meet(t.Context(), need, MeetOptions{Progress: func(done, total int64) {
		if done < last || total != need.Bytes {
			t.Errorf("progress went from %d to %d of %d", last, done, total)
		}
		last = done
	}})
	if err != nil || last != need.Bytes || last == 0 {
		t.Fatalf("got %v at %d of %d bytes", err, last, need.Bytes)
	}
	if err := verifyWhisper(lookup(t, s, "base")); err != nil {
		t.Error(err)
	}
	if _, err := os.Stat(s.workDir("base")); err == nil {
		t.Error("the float weights were kept")
	}
}

func TestABrokenConnectionResumes(t *testing.T) {
	h, s := newHub(t)
	h.fail(1, sendStart)
	mustPull(t, s, DefaultVoice)
	h.wantRanges(t, "", "bytes=1000-")
}

func TestACancelledDownloadIsNotInUseAndResumes(t *testing.T) {
	h, s := newHub(t)
	ctx, cancel := context.WithCancel(t.Context())
	h.fail(1, func(w http.ResponseWriter, r *http.Request) {
		sendStart(w, r)
		for fileSize(partial(s)) < 1000 && r.Context().Err() == nil {
			time.Sleep(time.Millisecond)
		}
		cancel()
	})
	if err := s.Meet(ctx, s.Need(lookup(t, s, DefaultVoice)), MeetOptions{}); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	m := lookup(t, s, DefaultVoice)
	if left := s.Need(m).Bytes; fileSize(m.Path) > 0 || left != int64(len(voiceData))-1000 {
		t.Errorf("%d bytes are in place and %d are left", fileSize(m.Path), left)
	}
	mustPull(t, s, DefaultVoice)
	h.wantRanges(t, "", "bytes=1000-")
}

func TestAServerMayIgnoreTheRange(t *testing.T) {
	h, s := newHub(t)
	write(t, partial(s), voiceData[:5])
	h.fail(1, func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(voiceData) })
	mustPull(t, s, DefaultVoice)
	h.wantRanges(t, "bytes=5-")
}

func TestADamagedStartIsFetchedAgain(t *testing.T) {
	h, s := newHub(t)
	write(t, partial(s), []byte("wrong"))
	mustPull(t, s, DefaultVoice)
	h.wantRanges(t, "bytes=5-", "")
}

func TestFailuresAreExplainedAndLeaveNothingInUse(t *testing.T) {
	for phrase, fault := range map[string]http.HandlerFunc{
		"checksum":     func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(make([]byte, 2*len(voiceData))) },
		"ended early":  func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(voiceData[:10]) },
		"HTTP 404":     http.NotFound,
		"HTTP 503":     func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusServiceUnavailable) },
		"nothing came": func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() },
	} {
		for _, name := range []string{DefaultVoice, unpinnedVoice} {
			t.Run(phrase+"/"+name, func(t *testing.T) {
				h, s := newHub(t)
				usual := stallTimeout
				if phrase == "nothing came" {
					set(t, &stallTimeout, 30*time.Millisecond)
				}
				h.fail(100, fault)
				wantError(t, pull(t, s, name), phrase)
				if m := lookup(t, s, name); fileSize(m.Path) > 0 {
					t.Error("the model is in place")
				}
				h.fail(0, nil)
				stallTimeout = usual
				mustPull(t, s, name)
			})
		}
	}
}

func TestNoNetwork(t *testing.T) {
	_, s := newHub(t)
	dead := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer dead.Close()
	s.Endpoint = strings.Replace(dead.URL, "//", "//user:hunter2@", 1)
	err := pull(t, s, DefaultVoice)
	if wantError(t, err, "Check the network"); strings.Contains(err.Error(), "hunter2") {
		t.Errorf("the password is in %q", err)
	}
	s.Endpoint = "not an address"
	wantError(t, pull(t, s, DefaultVoice), "HF_ENDPOINT")
}

func TestFullDisk(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux has /dev/full")
	}
	_, s := newHub(t)
	if err := errors.Join(os.MkdirAll(s.workDir(DefaultVoice), 0o755), os.Symlink("/dev/full", partial(s))); err != nil {
		t.Fatal(err)
	}
	wantError(t, pull(t, s, DefaultVoice), "is full. Free some space")
}

func TestSeveralAtOnceDownloadOnce(t *testing.T) {
	h, s := newHub(t)
	need := s.Need(lookup(t, s, DefaultVoice))
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			if err := s.Meet(t.Context(), need, MeetOptions{}); err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
	mustPull(t, s, DefaultVoice)
	h.wantRanges(t, "")
}
