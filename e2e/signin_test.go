package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/voiceagent/voiceagent/internal/browsertest"
	"github.com/voiceagent/voiceagent/internal/chatgpttest"
	"github.com/voiceagent/voiceagent/internal/producttest"
	"github.com/voiceagent/voiceagent/internal/protocol"
)

// overhear puts a tap on an installed host, and returns a function that gives all that it has sent the extension.
func overhear(t *testing.T, p *producttest.Product) func() string {
	t.Helper()
	path := filepath.Join(p.Profile, "NativeMessagingHosts", protocol.HostName+".json")
	var manifest map[string]any
	text, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(text, &manifest)
	}
	if err != nil {
		t.Fatal(err)
	}
	record := filepath.Join(t.TempDir(), "sent")
	manifest["path"] = writeFile(t, "tap", fmt.Appendf(nil, "#!/bin/sh\n%q \"$@\" | tee -a %q\n", manifest["path"], record))
	text, _ = json.Marshal(manifest)
	if err := os.WriteFile(path, text, 0o600); err != nil {
		t.Fatal(err)
	}
	return func() string {
		sent, _ := os.ReadFile(record)
		return string(sent)
	}
}

func pressButton(page *browsertest.Page, selector string) {
	page.Wait(fmt.Sprintf("document.querySelector(%q)?.checkVisibility()", selector))
	page.Eval(fmt.Sprintf("document.querySelector(%q).focus()", selector), nil)
	page.Do(chromedp.KeyEvent(kb.Enter))
}

// askForCode presses the button that signs in, and returns the code that is shown.
func askForCode(page *browsertest.Page) string {
	pressButton(page, "#chatgpt-sign-in")
	page.Wait(`document.querySelector("#chatgpt-code code")?.checkVisibility()`)
	return page.Text("#chatgpt-code code")
}

func TestSigningInToChatGPT(t *testing.T) {
	server := chatgpttest.New(t, chatgpttest.Config{})
	p := producttest.New(t)
	p.Env = append(p.Env, server.Env()...)
	p.Run("install", "--user-data-dir", p.Profile)
	sent := overhear(t, p)
	b := p.Launch(nil)
	page := b.Open(optionsPage)
	page.WaitText("Whisper base")
	page.Click("#engine-chatgpt")
	page.WaitText("Ready as soon as you sign in")
	page.WaitText("Enable device code authorization")

	// A refusal is explained.
	server.Fail(chatgpttest.UserCode, chatgpttest.Raw(http.StatusNotFound, ""))
	pressButton(page, "#chatgpt-sign-in")
	page.WaitText("does not offer sign-in with a code")

	// The code counts down, and its page opens. Once cancelled, it signs nobody in.
	abandoned := askForCode(page)
	b.Attach(server.AuthURL() + "/codex/device")
	page.WaitText("Expires in 14:")
	page.CheckLooks("options-chatgpt-code")
	pressButton(page, "#chatgpt-cancel")
	page.Wait(`document.activeElement.id === "chatgpt-sign-in"`)
	server.Enter(abandoned)

	// Another code can be copied, and outlasts the page that asked for it.
	code := askForCode(page)
	page.Eval(`const copy = document.querySelector("#chatgpt-code button") // whose answer is shown only briefly
		new MutationObserver(() => window.copied ||= copy.textContent === "Copied").observe(copy, {childList: true})`, nil)
	pressButton(page, "#chatgpt-code button")
	page.Wait("window.copied")
	page.Eval(`document.querySelector("#chatgpt-paste").open = true; document.querySelector("#chatgpt-tokens").focus()`, nil)
	if _, err := chromedp.Call(page.Context, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "rawKeyDown", Commands: []string{"paste"}}); err != nil {
		t.Fatal(err)
	}
	page.Wait(fmt.Sprintf(`document.querySelector("#chatgpt-tokens").value === %q`, code))
	pressButton(page, "#chatgpt-go")
	page.Wait(`chrome.tabs.query({}).then(tabs => tabs.filter(tab => tab.url.endsWith("/codex/device")).map(tab => tab.active).join() === "true")`)
	page.Close()
	page = b.Open(optionsPage)
	page.WaitText(code)
	server.Enter(code)
	page.WaitText(chatgpttest.Email)
	page.WaitText("ChatGPT Plus")
	page.WaitText("Ready. This engine")
	page.WaitText("in your plan")
	page.Wait(`!document.querySelector("#storage").innerText.includes("Needed") && document.querySelector("#chatgpt-voice").checkVisibility()`)
	page.CheckLooks("options-chatgpt")
	if n := len(server.Requests(chatgpttest.Exchange)); n != 1 {
		t.Errorf("%d codes were exchanged", n)
	}

	// The host answers through the account, and renews it.
	server.ExpireAccess()
	p.Send("Tell me something.")
	browsertest.Eventually(t, "the answer", func() bool { return strings.Contains(p.Status().ReplyHTML, "Hello there") })

	pressButton(page, "#chatgpt-sign-out")
	page.WaitText("You are signed out of ChatGPT.")
	if len(server.Requests(chatgpttest.Revoke)) != 1 {
		t.Error("signing out revoked nothing")
	}
	page.Close()

	// The first run takes pasted tokens, and keeps no trace of them.
	page = b.Open(welcomePage + "index.html")
	page.WaitText("Sent to OpenAI (GPT-Live)")
	page.WaitText("A call sends all that the microphone hears")
	pressButton(page, "#chatgpt-paste summary")
	page.WaitText("Codex is signed out")
	pasted := server.Issue(0).AuthJSON()
	for _, try := range []struct{ text, outcome string }{{pasted[:len(pasted)-9], "cut short"}, {pasted, chatgpttest.Email}} {
		page.Eval(fmt.Sprintf(`document.querySelector("#chatgpt-tokens").focus(); document.execCommand("insertText", false, %q)`, strings.ReplaceAll(try.text, "\n", " ")), nil)
		pressButton(page, "#chatgpt-tokens-save")
		if page.WaitText(try.outcome); try.text != pasted {
			page.CheckLooks("first-run-chatgpt-paste")
		}
	}
	page.WaitText("Ready. This engine")
	page.Click("#chatgpt-live")
	page.WaitText("Stays on this computer (Whisper)")
	page.WaitText("Whisper base")
	page.Screenshot("first-run-chatgpt-chain.png")

	var kept string
	page.Eval(`Promise.all([chrome.storage.local.get(), chrome.storage.session.get()]).then(stored =>
		JSON.stringify([stored, localStorage, sessionStorage, document.documentElement.outerHTML, [...document.querySelectorAll("input")].map(i => i.value)]))`, &kept)
	if !strings.Contains(sent(), code) {
		t.Error("the tap on the host heard nothing")
	}
	for place, text := range map[string]string{"the extension": kept, "what the host sent": sent(), "the log": p.Log()} {
		if server.Leaks(text) {
			t.Errorf("%s holds a token", place)
		}
	}
}
