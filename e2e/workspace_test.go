package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/voiceagent/voiceagent/internal/browsertest"
	"github.com/voiceagent/voiceagent/internal/double"
	"github.com/voiceagent/voiceagent/internal/producttest"
)

func TestTheWorkspaceFromTheCommandLine(t *testing.T) {
	server := double.New(t, double.Config{Chat: func(c double.Conversation) double.Reply {
		if c.Last().Role == "user" {
			return double.Use("write", `{"path":"list.txt","content":"tea"}`)
		}
		return double.Say("Noted.")
	}})
	p := producttest.New(t).WithOpenRouter(server)
	p.Run("ask", "Put tea on my list") // with no browser
	folder := filepath.Join(p.Home, "workspace")
	if list, err := os.ReadFile(filepath.Join(folder, "list.txt")); string(list) != "tea" {
		t.Fatalf("the list holds %q: %v", list, err)
	}

	// Every turn pays for the tools' descriptions.
	first, _ := json.Marshal(server.Requests(double.Chat)[0].Fields)
	if t.Logf("the first request has %d bytes", len(first)); len(first) > 16_000 {
		t.Error("that is over 16 kB")
	}

	b := p.Browser(nil)
	options := b.Open(browsertest.Origin + "/options/index.html")
	options.WaitText(folder)
	options.Close()

	b.Open("about:blank")
	code := fmt.Sprintf(`const tab = await browser.tabs.open(%q)
		await browser.page.evaluate(tab, (item) => document.title + " " + item, await fs.read("list.txt"))`, servePage(t, `<title>Green</title>`))
	answered := make(chan producttest.Result, 1)
	go func() { answered <- p.Try("tool", "shell", fmt.Sprintf(`{"code":%q}`, code)) }()
	browsertest.Eventually(t, "the question", func() bool { return p.Status().Approval != nil })
	popup := b.OpenPopup()
	popup.WaitText("Let a script run inside 127.0.0.1")
	popup.CheckLooks("popup-script")
	popup.Click("#approve:enabled")
	if result := <-answered; !strings.Contains(result.Out, `\nGreen tea\n`) {
		t.Errorf("got %+v", result)
	}
	if result := p.Try("tool", "shell", `{"code":"tab.title"}`); !strings.Contains(result.Out, `\nGreen\n`) {
		t.Errorf("a later command got %+v", result)
	}
}
