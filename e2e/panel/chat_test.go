package panel

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/voiceagent/voiceagent/internal/audio"
	"github.com/voiceagent/voiceagent/internal/browsertest"
	"github.com/voiceagent/voiceagent/internal/double"
	"github.com/voiceagent/voiceagent/internal/pulsetest"
	"github.com/voiceagent/voiceagent/voice"
)

const notified = `chrome.notifications.getAll().then(all => all.approval)`

// A visit is a user's time with the panel in a tab, beside a bakery's page.
type visit struct {
	*desk
	p       panel
	page    *browsertest.Page
	trapped *atomic.Int32 // requests for the pictures that a hostile reply names
}

func TestChat(t *testing.T) {
	trapped := new(atomic.Int32)
	trap := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { trapped.Add(1) }))
	t.Cleanup(trap.Close)
	d := newVoiceDesk(t, chatScript(trap.URL))
	d.product.Run("config", "set", "reason.model", "google/gemini-3.7-flash") // which sees pictures
	v := &visit{desk: d, trapped: trapped}
	v.page = d.Open(strings.Replace(servePage(t, bakeryPage), "127.0.0.1", "bakery.test", 1))
	v.p = d.panel("chat")
	v.p.resize(380, 820)
	grant := browser.SetPermissionParams{Permission: &browser.PermissionDescriptor{Name: "clipboard-read"}, Setting: "granted", Origin: browsertest.Origin}
	if _, err := chromedp.CallBrowser(v.p.Context, browser.SetPermission, grant); err != nil {
		t.Fatal(err)
	}

	start := time.Now()
	for _, step := range []struct {
		name string
		run  func()
	}{
		{"the tab's chip", v.sharesTheTab},
		{"tools and approval", v.worksThePage},
		{"made files", v.savesWhatIsMade},
		{"a reply's buttons", v.revisesReplies},
		{"rich text", v.showsRichText},
		{"streaming", v.readsWhileItStreams},
		{"the composer", v.composes},
		{"attachments", v.attaches},
		{"model and effort", v.tunes},
		{"a model that cannot see", v.borrowsEyes},
		{"hostile text", v.withstandsHostileText},
		{"a private chat", v.chatsInPrivate},
		{"voice", v.talks},
		{"history", v.browsesHistory},
		{"earlier messages", v.pagesBack},
		{"a summarized chat", v.reachesPastASummary},
		{"theme and keys", v.setsPreferences},
		{"restarts", v.outlastsRestarts},
		{"the side panel", v.opensAtTheSide},
	} {
		t.Logf("%s, at %.0f s", step.name, time.Since(start).Seconds())
		v.p.goTo("chat")
		v.p.newChat()
		step.run()
	}
}

func (v *visit) sharesTheTab() {
	v.p.see("#tab-chip", "Country sourdough")
	v.p.checkLooks("welcome")
	v.p.press("Summarize this page")
	v.p.see(".reply", "Very well.")
	if text, _ := v.told(); !strings.Contains(text, "375 g of water") {
		v.t.Errorf("the page did not go with the question: %s", text)
	}

	v.p.newChat()
	v.p.press("Do not send this page")
	v.p.gone("#tab-chip")
	v.p.ask("What is the time?")
	if text, _ := v.told(); strings.Contains(text, "sourdough") {
		v.t.Errorf("a dismissed page went with the question: %s", text)
	}
	v.p.write("Scale this recipe for three loaves.")
	v.p.see("#approve:enabled")
	v.p.press("Deny")
	v.p.see(".step .badge", "Denied")
	v.p.see(`.turn:last-child[data-state="done"]`)
	if text, _ := v.told(); strings.Contains(text, "sourdough") {
		v.t.Errorf("a tool read a dismissed page: %s", text)
	}
	v.p.newChat()
	v.p.press("Do not send this page")
	v.p.gone("#tab-chip")
	v.p.press("Attach")
	v.p.press("This page")
	v.p.see("#tab-chip")
}

func (v *visit) worksThePage() {
	v.p.ask("Scale this recipe for three loaves.")
	v.p.see(".reply td", "1,125 g")
	v.p.see(`.step[data-state="done"]`, "Read the page")

	v.p.write("Send them my order.")
	v.p.see("#approve:enabled")
	v.p.checkLooks("approval")
	if v.p.Holds(notified)() {
		v.t.Error("a notification repeats the question that the panel shows")
	}
	v.page.Focus()
	v.p.await(notified)
	v.p.Focus()
	v.p.press("Deny")
	v.p.see(".step .badge", "Denied")
	v.p.see(`.turn:last-child[data-state="done"]`)
	v.page.Wait("orders === 0")

	// The question follows the user to another view.
	v.p.write("Now. Send them my order.")
	v.p.see("#approval")
	v.p.press("History")
	v.p.see("#view-history #approval")
	v.p.press("Approve")
	v.page.Wait("orders === 1")
	v.p.pressIn("Scale this recipe", "More")
	v.p.press("Show its actions")
	v.p.see("#actions li", "Approved")
	v.p.see("#actions li:has(.bad)", "Denied")
	v.p.see("#actions .row-meta", "bakery.test")
	v.p.checkLooks("actions")
}

func (v *visit) savesWhatIsMade() {
	folder := v.downloads()
	v.p.ask("Put it in a file.")
	v.p.ask("Show me.")
	v.p.Focus()
	v.p.await(`document.querySelector(".made-picture img").naturalWidth`)
	v.p.checkLooks("made")
	v.p.press("Save Shopping list.csv")
	browsertest.Eventually(v.t, "the saved file", func() bool {
		saved, _ := os.ReadFile(filepath.Join(folder, "Shopping list.csv"))
		return strings.Contains(string(saved), "Flour,1500")
	})
	v.p.click(".chat-picture")
	v.p.await(`document.querySelector("dialog img").naturalWidth`)
	v.p.key(kb.Escape)
	v.p.gone("dialog")
}

func (v *visit) revisesReplies() {
	v.p.ask("Count.")
	if facts := v.p.texts(".turn-facts")[0]; !regexp.MustCompile(`^\S+\s+· \$0\.0012 · [\d.]+ s$`).MatchString(facts) {
		v.t.Errorf("the reply's model, cost and duration are %q", facts)
	}
	if got := v.p.copied(func() { v.p.press("Copy the reply") }); got != "Count **1**." {
		v.t.Errorf("copied %q", got)
	}
	v.p.press("Good reply")
	v.p.see(`[aria-label="Good reply"][aria-pressed="true"]`)
	v.p.press("Regenerate")
	v.p.see(`[data-state="done"] .reply`, "Count 2.")
	v.p.expect(".reply", "Count 2.")

	v.p.ask("A second question.")
	v.p.key(kb.ArrowUp)
	v.p.see(".question-editor textarea:focus", "A second question.")
	v.p.key(kb.Escape)
	v.p.press("Edit")
	v.p.fill(".question-editor textarea", "Please. Count.")
	v.p.key(kb.Enter)
	v.p.see("dialog", "1 exchange after it")
	v.p.press("Ask again")
	v.p.see(".reply", "Count 3.")
	v.p.expect(".bubble", "Please. Count.")

	v.server.Fail(double.Chat, double.NoCredit)
	v.p.write("Add another one to the tally. Count.")
	v.p.see("#problem", "credit")
	v.p.click(`[data-state="failed"] [aria-label="Regenerate"]`)
	v.p.see(".reply", "Count 4.")
	v.p.gone("#problem")
}

func (v *visit) showsRichText() {
	v.p.ask("What is hydration?")
	v.p.see(".reply math mfrac")
	v.p.see(".reply svg", "Rise")
	v.p.checkLooks("rich")
	if got := v.p.copied(func() { v.p.press("Copy") }); got != "print(375 / 500)" {
		v.t.Errorf("copied %q", got)
	}

	v.p.resize(1100, 820)
	v.p.see("nav a[aria-current]", "Chat")
	v.p.gone(".opener")
	v.p.CheckLooks("panel-wide")
	v.p.resize(380, 820)
}

func (v *visit) readsWhileItStreams() {
	const scroller = `document.querySelector("#view-chat .scroller")`
	grows := func() {
		v.p.Eval("window.height = "+scroller+".scrollHeight", nil)
		v.p.await(scroller + ".scrollHeight > height + 100")
	}
	v.p.write("Go on and on.")
	v.p.await(scroller + ".scrollTop > 200")
	v.p.Eval(scroller+".scrollTop = 40", nil)
	v.p.see("#jump")
	v.p.Eval(`{ const text = document.querySelector(".reply p").firstChild; getSelection().setBaseAndExtent(text, 0, text, 12) }`, nil)
	grows()
	v.p.await(scroller + `.scrollTop === 40 && String(getSelection()) === "Anchor words"`)

	v.p.Eval("getSelection().empty()", nil)
	v.p.press("Go to the latest")
	grows()
	v.p.await(scroller + ".scrollTop > height - innerHeight")
	v.p.key(kb.Escape)
	v.p.see(`.turn[data-state="stopped"] .turn-note`)
	v.p.gone("#stop")
}

func (v *visit) composes() {
	const holds = `document.querySelector("#message").value === %q`
	v.p.fill("#message", "One")
	v.p.key(kb.Enter, chromedp.ModifierShift)
	if _, err := chromedp.Call(v.p.Context, input.ImeSetComposition, input.ImeSetCompositionParams{Text: "に", SelectionStart: 1, SelectionEnd: 1}); err != nil {
		v.t.Fatal(err)
	}
	if _, err := chromedp.Call(v.p.Context, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "rawKeyDown", Key: "Enter"}); err != nil {
		v.t.Fatal(err)
	}
	v.p.await(fmt.Sprintf(holds, "One\nに"))

	other := v.panel("chat")
	other.await(fmt.Sprintf(holds, "One\nに"))
	other.ask("From another tab.")
	other.Close()
	v.p.Focus()
	v.p.see(".bubble", "From another tab.")
	v.p.await(fmt.Sprintf(holds, ""))

	tooLong := strings.Repeat("too long ", voice.MaxTypedBytes/8)
	v.p.fill("#message", tooLong)
	v.p.key(kb.Enter)
	v.p.see("#send-failure", "limit")
	v.p.await(fmt.Sprintf(holds, strings.TrimSpace(tooLong)))
	v.p.fill("#message", "")
}

func (v *visit) tunes() {
	v.p.ask("Hello.")
	usual := fmt.Sprint(v.asked().Fields["reasoning"])
	v.p.click("#model")
	v.p.see("dialog .list-row", "claude-haiku")
	v.p.checkLooks("model")
	v.p.Eval(`{ const e = document.querySelector("#effort"); e.value = "auto"; e.dispatchEvent(new Event("change")) }`, nil)
	v.p.see("#model", "auto")
	v.p.fill("dialog input", "haiku")
	v.p.key(kb.Enter)
	v.p.see("#model", "claude-haiku-4.5 · auto")
	v.p.ask("Who are you?")
	if asked := v.asked(); asked.Model != "anthropic/claude-haiku-4.5" || fmt.Sprint(asked.Fields["reasoning"]) == usual {
		v.t.Errorf("asked %s with %v", asked.Model, asked.Fields["reasoning"])
	}
	v.p.see(".turn-facts", "claude-haiku-4.5")
	v.p.newChat()
	v.p.gone("#model", "haiku")
}

func (v *visit) withstandsHostileText() {
	v.page.Eval(fmt.Sprintf("window.was = document.title; document.title = %q", hostileTitle), nil)
	v.p.see("#tab-chip", hostileTitle)
	v.p.ask(hostileTitle + " Be hostile.")
	v.p.see(".reply", "That is all.")
	v.p.see("#chat-title", "<img src=x")
	v.p.checkLooks("hostile")
	v.p.await(`!window.owned && !document.querySelector('main :is(script, style, [onerror], [href^="javascript"], #approve)')`)
	if n := v.trapped.Load(); n > 0 {
		v.t.Errorf("%d remote pictures were loaded unasked", n)
	}
	v.page.Eval("document.title = was", nil)
}

func (v *visit) chatsInPrivate() {
	v.p.key("P", chromedp.ModifierCtrl, chromedp.ModifierShift)
	v.p.see("#welcome", "This chat is private")
	v.p.ask("Whisper the marzipan secret.")
	v.p.see("#private")
	v.p.fill("#message", "/marzipan-recipe now")
	v.p.key(kb.Enter)
	v.p.see("#problem, .turn", "There is no skill named")
	if traces := v.traces("marzipan"); traces != nil {
		v.t.Errorf("the private chat is in %q", traces)
	}
	v.p.key("k", chromedp.ModifierCtrl)
	v.p.fill("#view-history input:focus", "marzipan")
	v.p.see(".empty", "Nothing found")
	v.p.fill("#view-history input", "")
	v.p.key("O", chromedp.ModifierCtrl, chromedp.ModifierShift)
	v.p.press("Leave")
	v.p.see("#welcome", "What shall we do?")
	v.p.gone("#private")
}

func (v *visit) talks() {
	v.p.ask("What is hydration?")
	v.p.press("Talk")
	v.p.see("#state", "Listening")
	speaker := v.card.Speaker.Record(audio.MicrophoneRate)
	v.say("How do I shape the loaves?")
	v.p.see(".turn:has(.spoken:not([hidden])) .reply", "for an hour.")
	if text, _ := v.told(); !strings.Contains(text, "What is hydration?") {
		v.t.Errorf("the spoken turn lacks the typed one: %s", text)
	}
	browsertest.Eventually(v.t, "the second sentence", func() bool {
		return pulsetest.ToneLength(speaker.Samples(), storyHertz, audio.MicrophoneRate) > 300*time.Millisecond
	})
	v.p.press("Stop the reply")
	v.p.see(".turn-note", "Heard up to “")
	v.p.await(`/^[^F]*for an hour/.test([...document.querySelectorAll(".unheard")].map(part => part.textContent).join(""))`)
	v.p.see("#state", "Listening")
	v.p.checkLooks("voice")
	v.p.press("Mute")
	v.p.see("#state", "Muted")
	v.p.press("Stop talking")
	v.p.see("#talk")
}
