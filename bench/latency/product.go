package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/voiceagent/voiceagent/internal/producttest"
)

// newProduct returns the product signed in to the provider, with its default
// settings but for these. The peers too are told the language, and have no caps.
func newProduct(t testing.TB, p *provider, settings ...[2]string) *producttest.Product {
	product := producttest.New(t).WithOpenRouter(p.Server)
	for _, s := range append([][2]string{{"language", "en"}, {"limits.turns_per_minute", "600"}, {"limits.seconds", "3600"}}, settings...) {
		product.Run("config", "set", s[0], s[1])
	}
	return product
}

var (
	noDraft       = [2]string{"listen.draft", "false"}
	localListener = [2]string{"listen.provider", "whisper"}
	localVoice    = [2]string{"speak.provider", "piper"}
)

// talk plays the provider's tape to the product, and returns what its speaker played meanwhile.
func talk(t testing.TB, product *producttest.Product, p *provider) []int16 {
	speaker := filepath.Join(t.TempDir(), "speaker.wav")
	return record(t, product.Command(t.Context(), "talk", "--json", "--in", p.tape.save(t), "--out", speaker), p, speaker)
}

// showPages opens a page in Chromium, and rewrites it before each question until stop is called.
func showPages(t testing.TB, product *producttest.Product, p *provider) (stop func()) {
	page := product.Browser(nil).Open(serve(t, "text/html", []byte(`<!doctype html><title>Bulletin</title><h1>Bulletin</h1><p>`+pageText(0))))
	done := make(chan struct{})
	var turning sync.WaitGroup
	turning.Go(func() {
		for shown := 0; ; {
			select {
			case <-done:
				return
			case <-time.After(50 * time.Millisecond):
			}
			if trial := p.tape.current(p.now()); trial != shown {
				shown = trial
				page.Eval(fmt.Sprintf(`document.querySelector("p").textContent = %q`, pageText(trial)), nil)
			}
		}
	})
	return func() {
		close(done)
		turning.Wait()
	}
}

func serve(t testing.TB, contentType string, body []byte) (url string) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentType)
		_, _ = w.Write(body) // the browser may have closed
	}))
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return server.URL
}
