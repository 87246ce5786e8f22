package e2e

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/voiceagent/voiceagent/internal/browsertest"
	"github.com/voiceagent/voiceagent/internal/producttest"
	"github.com/voiceagent/voiceagent/internal/testenv"
)

// listenOn starts a session with the real speech models and no provider, in front of a page.
func listenOn(t *testing.T, html string) (*producttest.Product, room, *browsertest.Page) {
	t.Helper()
	p := producttest.New(t).WithModels()
	r := newRoom(t, p)
	r.start().Close()
	return p, r, r.Open(servePage(t, html))
}

func awaitActivity(t *testing.T, p *producttest.Product, activity string) {
	t.Helper()
	browsertest.Eventually(t, "listening, with the activity "+activity, func() bool {
		status := p.Status()
		return status.Activity == activity && status.State == "listening"
	})
}

func TestDictationTypesWhatIsSaidAndStoresNothing(t *testing.T) {
	p, r, page := listenOn(t, `<title>Chat</title><textarea id="box" onkeydown="document.title = 'Sent'"></textarea>`)
	page.Click("#box")
	dictate := func(words, condition string) {
		t.Helper()
		r.say(testenv.Speech(t, words))
		page.Wait(condition)
	}
	defer func() {
		var typed string
		page.Eval("box.value", &typed)
		t.Logf("typed %q", typed)
	}()

	r.say(testenv.Speech(t, "Start dictation."))
	awaitActivity(t, p, "dictating")
	dictate("The garden is full of flowers.", `/^The garden is full of flowers\.?$/.test(box.value)`)
	dictate("Close this tab.", `/flowers\.? close this tab/i.test(box.value)`)
	dictate("Scratch that.", `/flowers\.?$/.test(box.value)`)
	if status := p.Status(); strings.Contains(status.Heard+status.ReplyHTML, "garden") {
		t.Errorf("the views show %+v", status)
	}
	r.say(testenv.Speech(t, "Stop dictation."))
	awaitActivity(t, p, "")
	page.Wait(`/flowers\.?$/.test(box.value) && document.title === "Chat"`)

	err := filepath.WalkDir(p.Home, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		content, err := os.ReadFile(path)
		if strings.Contains(string(content), "full of flowers") {
			t.Errorf("%s holds what was dictated", path)
		}
		return err
	})
	if err != nil {
		t.Error(err)
	}
}
