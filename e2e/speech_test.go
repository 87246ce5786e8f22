package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/voiceagent/voiceagent/internal/assets"
	"github.com/voiceagent/voiceagent/internal/browsertest"
	"github.com/voiceagent/voiceagent/internal/double"
	"github.com/voiceagent/voiceagent/internal/producttest"
	"github.com/voiceagent/voiceagent/internal/testenv"
)

// The German voice is the English one under its name, since tests can fetch no other.
func TestASessionOutlivesAChangeOfVoice(t *testing.T) {
	const english, german = assets.DefaultVoice, "de_DE-thorsten-medium"
	store, source := testenv.Store(t), t.TempDir()
	for _, name := range []string{english, german} {
		for _, ext := range []string{".onnx", ".onnx.json"} {
			if err := os.Symlink(filepath.Join(store.Dir, "voices", english+ext), filepath.Join(source, name+ext)); err != nil {
				t.Fatal(err)
			}
		}
	}
	p := producttest.New(t).WithOpenRouter(double.New(t, double.Config{}))
	p.Run("config", "set", "speak.provider", "piper")
	p.Run("config", "set", "local.runtime", store.Runtime())
	p.Run("config", "set", "local.source", source)
	p.Run("models", "pull", english)
	r := newRoom(t, p)
	p.Run("session", "start")

	page := r.Open(optionsPage)
	press := func(voice string) { pressByKey(page, fmt.Sprintf("[data-model=%q] .action:enabled", voice)) }
	tagged := func(voice, tag string) { page.WaitText(voice + tag) }
	tagged(english, "In use")
	page.Eval(`{ const language = document.querySelector("#language"); language.value = "de"; language.dispatchEvent(new Event("change")) }`, nil)
	page.WaitText("Until then, " + english + " speaks")
	page.WaitText("Download 63 MB")
	tagged(german, "Needed")

	press(german)
	tagged(german, "In use")
	tagged(english, "Installed")

	// A voice that was asked for by name, and is then removed, leaves the session with another.
	p.Run("config", "set", "speak.voice", german)
	press(german)
	page.WaitText("It is in use")
	press(german)
	page.WaitText(german + " was in use.")
	tagged(german, "Needed")
	page.CheckLooks("options-voices")

	popup := r.OpenPopup()
	waitState(popup, "Listening")
	typeInto(popup, "#typed", "Wie hoch ist der Mount Everest?"+kb.Enter)
	popup.WaitText("Mount Everest")
	waitState(popup, "Speaking")
	browsertest.Eventually(t, "a spoken answer", func() bool { return len(sounding(r.speaker.Samples())) > rate/2 })
}

func pressByKey(page *browsertest.Page, selector string) {
	page.Wait(fmt.Sprintf("document.querySelector(%q)", selector))
	page.Eval(fmt.Sprintf("document.querySelector(%q).focus()", selector), nil)
	page.Do(chromedp.KeyEvent(kb.Enter))
}
