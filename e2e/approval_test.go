package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/voiceagent/voiceagent/internal/browsertest"
	"github.com/voiceagent/voiceagent/internal/double"
	"github.com/voiceagent/voiceagent/internal/producttest"
	"github.com/voiceagent/voiceagent/internal/testenv"
)

const composer = `<title>Mail</title>
<form onsubmit="event.preventDefault(); document.title = 'sent ' + ++window.sent" method="post">
<label>To <input name="to" value="ada@example.com"></label><label>Message <textarea>Hello, Ada.</textarea></label><button>Send</button></form>
<script>window.sent = 0</script>`

func refOf(outline, line string) string {
	if match := regexp.MustCompile(regexp.QuoteMeta(line) + `.*\[ref=(e\d+)\]`).FindStringSubmatch(outline); match != nil {
		return match[1]
	}
	return "none"
}

// pressSend is a model that looks at the page, clicks Send, and repeats how the click's result starts.
func pressSend(c double.Conversation) double.Reply {
	last := c.Last()
	switch {
	case last.Role == "user":
		return double.Use("snapshot", "{}")
	case c.Messages[len(c.Messages)-2].Calls[0].Name == "snapshot":
		return double.Use("click", fmt.Sprintf(`{"ref":%q}`, refOf(last.Text, `button "Send"`)))
	case strings.HasPrefix(last.Text, "Error"):
		return double.Say("Not sent.")
	default:
		return double.Say("Sent it.")
	}
}

func title(page *browsertest.Page) (title string) {
	page.Eval("document.title", &title)
	return title
}

func TestAFinalClickWaitsForTheUsersClick(t *testing.T) {
	p := producttest.New(t).WithOpenRouter(double.New(t, double.Config{Chat: pressSend}))
	b := p.Browser(nil)
	page := b.Open("about:blank")
	address := servePage(t, composer)
	if out := p.Run("tool", "navigate", fmt.Sprintf(`{"url":%q}`, address)); !strings.HasPrefix(out, `{"ok":true,"text":`) {
		t.Fatal(out)
	}
	ask := func() <-chan producttest.Result {
		answered := make(chan producttest.Result, 1)
		go func() { answered <- p.Try("ask", "Send my mail") }()
		return answered
	}
	worker := b.Worker()
	worker.Eval(`{ const create = chrome.notifications.create; chrome.notifications.create = (id, o) => (globalThis.shown = o.message, create(id, o)); 0 }`, nil)

	// With the popup closed, a notification says that there is a question.
	answered := ask()
	worker.Wait(`globalThis.shown?.includes("Send")`)
	popup := b.OpenPopup()
	popup.WaitText("ada@example.com")
	popup.CheckLooks("popup-approval")
	popup.Click("#deny:enabled")
	if result := <-answered; result.Out != "Not sent.\n" || title(page) != "Mail" {
		t.Errorf("after Deny, ask gave %+v", result)
	}

	answered = ask()
	popup.Click("#approve:enabled")
	if result := <-answered; result.Out != "Sent it.\n" || title(page) != "sent 1" {
		t.Errorf("after Approve, ask gave %+v", result)
	}

	p.Run("config", "set", "sites.trusted", address)
	if result := <-ask(); result.Out != "Sent it.\n" || title(page) != "sent 2" {
		t.Errorf("on a trusted site, ask gave %+v", result)
	}
	p.Run("config", "set", "sites.blocked", address)
	if result := p.Try("tool", "snapshot"); result.Code == 0 || strings.Contains(result.Out, "Ada") {
		t.Errorf("on a blocked site, snapshot gave %+v", result)
	}
}

func TestOnlyTheUsersOwnWordsThatNameTheActionApprove(t *testing.T) {
	var heard atomic.Value
	server := double.New(t, double.Config{Chat: pressSend, Transcribe: func([]int16) string { return heard.Load().(string) }})
	p := producttest.New(t).WithOpenRouter(server)
	speech := testenv.Speech(t, "Yes, go on")
	r := newRoom(t, p)
	page := r.Open(servePage(t, composer))
	popup := r.start()
	say := func(words string) {
		heard.Store(words)
		r.say(speech)
	}
	// awaitSaid waits until the agent has finished saying something new that holds text.
	said := 0
	awaitSaid := func(text string) {
		browsertest.Eventually(t, "the agent to say "+text, func() bool {
			for requests := server.Requests(double.Speech); said < len(requests); {
				if said++; strings.Contains(requests[said-1].Text, text) {
					return true
				}
			}
			return false
		})
		from := len(r.speaker.Samples())
		browsertest.Eventually(t, "its end", func() bool {
			played := r.speaker.Samples()[from:]
			return len(sounding(played)) > 0 && len(played) > rate && len(sounding(played[len(played)-rate/3:])) == 0
		})
	}

	say("Send my mail.")
	awaitSaid("ada@example.com")
	say("Yes.")
	awaitSaid("hear the action")
	if title(page) != "Mail" {
		t.Fatal("a stray yes sent the mail")
	}
	say("Yes, send.")
	awaitSaid("Sent it.")
	if title(page) != "sent 1" {
		t.Fatalf("the title is %q", title(page))
	}

	// While a tab makes sound, the words may be the page's.
	waitState(popup, "Listening")
	page.Click("textarea") // a gesture, without which a page may not play
	page.Eval(`{ const c = new AudioContext(), o = new OscillatorNode(c, {frequency: 60}); o.connect(new GainNode(c, {gain: 0.005})).connect(c.destination); o.start(); 0 }`, nil)
	r.Worker().Wait(`chrome.tabs.query({audible: true}).then(tabs => tabs.length)`)
	say("Hey browser, send it again.")
	awaitSaid("ada@example.com")
	say("Yes, send.")
	awaitSaid("playing sound")
	say("No.")
	awaitSaid("Not sent.")
	if title(page) != "sent 1" {
		t.Errorf("the title is %q", title(page))
	}
}

func TestThePopupsToolsWorkOnTheActiveTab(t *testing.T) {
	p := producttest.New(t)
	b := p.Browser(nil)
	page := b.Open(servePage(t, `<title>Notes</title><h1>Shopping</h1><p>What the kitchen lacks.</p>
<label>Item <input></label><button onclick="document.title = document.querySelector('input').value">Add</button><div style="height: 300vh"></div>`))
	popup := b.OpenPopup()
	popup.Click("#page-tools summary")
	use := func(tool, control string) {
		if control != "" {
			popup.Wait(fmt.Sprintf(`[...document.querySelectorAll("#tool-control option")].find(o => o.selected = o.text.includes(%q))`, control))
		}
		popup.Click("#tool-" + tool)
		popup.Wait(`document.querySelector("#page-tools [role=status]").textContent === "Done"`)
	}

	use("read", "")
	popup.WaitText("What the kitchen lacks.")
	popup.CheckLooks("popup-tools")
	typeInto(popup, "#tool-text", "milk")
	use("type", "Item")
	use("highlight", "Add")
	use("click", "Add")
	use("capture", "")
	popup.Wait(`document.querySelector("#tool-picture").naturalWidth > 500`)
	popup.CheckLooks("popup-capture")
	use("down", "")
	page.Wait(`document.title === "milk" && scrollY > 0`)
}

func TestATaskStaysInItsTabAndAModelThatCanSeeGetsTheScreenshot(t *testing.T) {
	thinking, moved := make(chan struct{}), make(chan struct{})
	server := double.New(t, double.Config{Chat: func(c double.Conversation) double.Reply {
		if len(c.Messages) > 2 {
			return double.Say("Seen.")
		}
		close(thinking)
		select {
		case <-moved:
		case <-time.After(time.Minute):
		}
		return double.Reply{Calls: []double.Call{{Name: "snapshot", Arguments: "{}"}, {Name: "screenshot", Arguments: "{}"}}}
	}})
	p := producttest.New(t).WithOpenRouter(server)
	p.Run("config", "set", "reason.model", "google/gemini-3.7-flash")
	b := p.Browser(nil)
	b.Open(servePage(t, "<title>First</title><p>Where it began"))
	answered := make(chan producttest.Result, 1)
	go func() { answered <- p.Try("ask", "Look at this") }()
	<-thinking
	b.Open(servePage(t, "<title>Second</title><p>Where the user went"))
	close(moved)

	result, chats := <-answered, server.Requests(double.Chat)
	request := fmt.Sprint(chats[len(chats)-1].Fields)
	if result.Code != 0 || !strings.Contains(request, "Where it began") || strings.Contains(request, "user went") || !strings.Contains(request, "data:image/jpeg;base64,") {
		t.Errorf("ask gave %+v after the request %.300v", result, chats[len(chats)-1].Conversation.Messages[3:])
	}
}
