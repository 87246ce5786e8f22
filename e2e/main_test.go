// Package e2e tests the built program, most of it through real Chromium and a virtual sound card.
package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/voiceagent/voiceagent/internal/audio"
	"github.com/voiceagent/voiceagent/internal/browsertest"
	"github.com/voiceagent/voiceagent/internal/producttest"
	"github.com/voiceagent/voiceagent/internal/pulsetest"
	"github.com/voiceagent/voiceagent/internal/synth"
	"github.com/voiceagent/voiceagent/internal/testenv"
)

func TestMain(m *testing.M) { producttest.Main(m) }

const rate = audio.MicrophoneRate

// A room is a browser with a microphone to speak into and a speaker to record.
type room struct {
	*browsertest.Browser
	card    *pulsetest.Card
	speaker *pulsetest.Recording
}

func newRoom(t *testing.T, p *producttest.Product) room {
	t.Helper()
	p.Run("install", "--user-data-dir", p.Profile)
	return enterRoom(t, p)
}

// enterRoom is newRoom for a product that is already installed.
func enterRoom(t *testing.T, p *producttest.Product) room {
	t.Helper()
	card := pulsetest.Start(t)
	steady := map[string]any{"audio-buffer-size": "4096"} // rides out a busy machine
	r := room{card: card, speaker: card.Speaker.Record(rate), Browser: p.Launch(steady, card.Env()...)}
	r.SetMicrophone("granted")
	return r
}

// start presses Start in the real popup.
func (r room) start() *browsertest.Page {
	popup := r.OpenPopup()
	popup.Wait(`!document.querySelector("#toggle").disabled`)
	popup.Click("#toggle")
	waitState(popup, "Listening")
	return popup
}

// say ends with silence, since the card drops a stream's last moments.
func (r room) say(speech []int16) {
	r.card.Microphone.Say(slices.Concat(synth.Silence(300*time.Millisecond), speech, synth.Silence(200*time.Millisecond)), rate)
}

// insist says text to the real transcriber until it has its effect. No two trips
// through the sound card and the echo canceller are alike, so now and then one
// is misheard, and a person too would say it again.
func (r room) insist(t *testing.T, text string, heeded func() bool) {
	t.Helper()
	speech := testenv.Speech(t, text)
	for range 3 {
		if r.say(speech); browsertest.Within(20*time.Second, heeded) {
			return
		}
		t.Logf("%q had no effect", text)
	}
	t.FailNow()
}

func waitState(popup *browsertest.Page, state string) {
	popup.Wait(fmt.Sprintf(`document.querySelector("#state").innerText.startsWith(%q)`, state))
}

func servePage(t *testing.T, html string) string {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = fmt.Fprint(w, `<!doctype html><html lang="en">`, html)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func writeFile(t *testing.T, name string, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, content, 0o700); err != nil {
		t.Fatal(err)
	}
	return path
}

// sounding returns samples without the silence at either end.
func sounding(samples []int16) []int16 {
	loud := func(s int16) bool { return s > 300 || s < -300 }
	start := slices.IndexFunc(samples, loud)
	if start < 0 {
		return nil
	}
	end := len(samples)
	for !loud(samples[end-1]) {
		end--
	}
	return samples[start:end]
}
