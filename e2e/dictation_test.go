package e2e

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/voiceagent/voiceagent/internal/browsertest"
	"github.com/voiceagent/voiceagent/internal/producttest"
)

// listenOn starts a session with the real speech models and no provider, in front of a page.
func listenOn(t *testing.T, html string) (*producttest.Product, room, *browsertest.Page) {
	t.Helper()
	p := producttest.New(t).WithModels()
	r := newRoom(t, p)
	r.start().Close()
	return p, r, r.Open(servePage(t, html))
}

func listensWhile(p *producttest.Product, activity string) func() bool {
	return func() bool {
		status := p.Status()
		return status.Activity == activity && status.State == "listening"
	}
}

func TestDictationTypesWhatIsSaidAndStoresNothing(t *testing.T) {
	p, r, page := listenOn(t, `<title>Chat</title><textarea id="box" onkeydown="document.title = 'Sent'"
		oninput="typed.push(value)"></textarea><script>const typed = []</script>`)
	page.Click("#box")
	defer func() {
		var typed []string
		page.Eval("typed", &typed)
		t.Logf("typed %q", typed)
	}()

	r.insist(t, "Start dictation.", listensWhile(p, "dictating"))
	r.insist(t, "The garden is full of flowers.", page.Holds(`box.value.includes("full of flowers")`))
	r.insist(t, "Close this tab.", page.Holds(`/close this/i.test(box.value)`))
	r.insist(t, "Scratch that.", page.Holds(`typed.at(-2)?.startsWith(box.value)`))
	if status := p.Status(); strings.Contains(status.Heard+status.ReplyHTML, "flowers") {
		t.Errorf("the views show %+v", status)
	}
	r.insist(t, "Stop dictation.", listensWhile(p, ""))
	page.Wait(`box.value.includes("flowers") && !/scratch that|stop dictation/i.test(box.value) && document.title === "Chat"`)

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
