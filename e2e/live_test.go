package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/voiceagent/voiceagent/internal/browsertest"
	"github.com/voiceagent/voiceagent/internal/chatgpttest"
	"github.com/voiceagent/voiceagent/internal/config"
	"github.com/voiceagent/voiceagent/internal/control"
	"github.com/voiceagent/voiceagent/internal/double"
	"github.com/voiceagent/voiceagent/internal/livetest"
	"github.com/voiceagent/voiceagent/internal/producttest"
	"github.com/voiceagent/voiceagent/internal/protocol"
	"github.com/voiceagent/voiceagent/internal/pulsetest"
	"github.com/voiceagent/voiceagent/internal/synth"
)

func voiceModel(words string) livetest.Reply {
	switch {
	case strings.Contains(words, "mail"):
		return livetest.Reply{Say: "One moment.", Delegate: "Send the open mail."}
	case strings.Contains(words, "story"):
		return livetest.Reply{Say: strings.Repeat("And then it went on. ", 200)}
	case strings.Contains(words, "Ada"):
		return livetest.Reply{Say: "Hello, Ada. What can I do for you?"}
	default:
		return livetest.Reply{Say: "All right."}
	}
}

// A caller is a user on a GPT-Live call.
type caller struct {
	room
	t       *testing.T
	product *producttest.Product
	service *livetest.Server
}

func (c caller) call() *livetest.Call {
	calls := c.service.Calls()
	return calls[len(calls)-1]
}

// tell speaks until the service has heard, since a new echo canceller can smother a voice.
func (c caller) tell(words string) {
	c.service.Expect(words)
	browsertest.Eventually(c.t, "the service to hear "+words, func() bool {
		c.say(synth.Voice(time.Second, -20))
		return !c.service.Expecting()
	})
}

// awaitSaid waits until the voice has said text on the latest call, and the speaker is done with it.
func (c caller) awaitSaid(text string) {
	c.t.Helper()
	browsertest.Eventually(c.t, "the voice to say "+text, func() bool {
		return slices.ContainsFunc(c.call().Record().Said, func(said string) bool { return strings.Contains(said, text) }) &&
			c.product.Status().State != "speaking"
	})
}

func (c caller) played(from int) time.Duration {
	return pulsetest.ToneLength(c.speaker.Samples()[from:], livetest.Pitch, rate)
}

// tapHost records all that the host sends to the extension from now on, by way of a new host.
func (c caller) tapHost() {
	c.Worker().Eval(`{
		globalThis.fromHost = [];
		const connect = chrome.runtime.connectNative;
		chrome.runtime.connectNative = (name) => {
			const port = connect(name);
			port.onMessage.addListener((m) => fromHost.push(JSON.stringify(m) + (m.params?.last === undefined ? "" : atob(m.params.data))));
			return port;
		};
	0 }`, nil)
	// The host may be gone before it answers.
	_, _ = control.Call(c.t.Context(), config.Home(c.product.Home), protocol.Upgraded, protocol.None{})
	c.Worker().Wait(`fromHost.length`)
}

func TestACallFromSignInToAnotherEngine(t *testing.T) {
	backend := chatgpttest.New(t, chatgpttest.Config{Chat: pressSend, AutoApprove: true})
	p := producttest.New(t).WithOpenRouter(double.New(t, double.Config{}))
	p.Env = append(p.Env, backend.Env()...)
	c := caller{t: t, product: p, service: livetest.New(t, backend, voiceModel), room: newRoom(t, p)}
	c.tapHost()

	backend.SignIn(p.Home)
	p.Run("config", "set", "engine", "chatgpt")
	page := c.Open(servePage(t, composer))
	popup := c.start()

	c.tell("Hello, I am Ada.")
	c.awaitSaid("Hello, Ada.")
	popup.WaitText("Hello, I am Ada.")
	popup.WaitText("What can I do for you?")
	browsertest.Eventually(t, "the greeting at the speaker", func() bool { return c.played(0) > 0 })
	popup.CheckLooks("popup-call")

	c.tell("Would you send my mail?")
	c.awaitSaid("ada@example.com")
	if title(page) != "Mail" {
		t.Fatal("the mail was sent unasked")
	}
	from := len(c.speaker.Samples())
	c.tell("Yes, send.")
	c.awaitSaid("Sent it.")
	browsertest.Eventually(t, "the result at the speaker", func() bool { return c.played(from) > 0 })
	if record := c.call().Record(); title(page) != "sent 1" || len(record.Commentary) == 0 {
		t.Fatalf("the title is %q after %+v", title(page), record)
	}

	typeInto(popup, "#typed", "Tell me a long story\r")
	waitState(popup, "Speaking")
	c.tell("That will do, thank you.")
	c.awaitSaid("All right.")
	if n := c.call().Record().Interruptions; n == 0 {
		t.Error("the story was not interrupted")
	}

	popup.Click("#mute")
	browsertest.Eventually(t, "the mute", func() bool { return c.call().Record().Paused })
	c.call().Drop()
	browsertest.Eventually(t, "a second call", func() bool { return len(c.service.Calls()) == 2 && c.call().Record().Paused })
	c.say(synth.Voice(500*time.Millisecond, -20))
	if earlier := fmt.Sprint(c.call().Session.Items); !strings.Contains(earlier, "I am Ada") || !strings.Contains(earlier, "Sent it.") || c.call().Record().Heard > 0 {
		t.Errorf("the second call has the context %s and the record %+v", earlier, c.call().Record())
	}
	p.Run("session", "unmute")
	c.tell("Are you still there?")
	c.awaitSaid("All right.")

	c.setScreen("locked")
	browsertest.Eventually(t, "the microphone's release", func() bool { return !c.card.Microphone.InUse() })
	c.setScreen("active")
	awaitStatus(t, p, "off", "")
	doctor := p.Try("doctor", "--json")
	if !strings.Contains(doctor.Out, "started a call") {
		t.Errorf("doctor gave %+v", doctor)
	}

	popup.Click("#toggle")
	waitState(popup, "Listening")
	backend.Fail(livetest.Route, chatgpttest.Stall)
	c.call().Drop()
	popup.WaitText("Calling again")
	popup.WaitText("Switch to OpenRouter")
	popup.CheckLooks("popup-call-dropped")
	p.Run("session", "stop")
	backend.Fail(livetest.Route, chatgpttest.Raw(403, `{"detail":"Voice session access denied"}`))
	p.Try("session", "start")
	popup.WaitText("Your plan may not include GPT-Live")
	popup.WaitText("Switch to OpenRouter")
	popup.CheckLooks("popup-call-refused")
	popup.Click("#switch")
	waitState(popup, "Listening")
	awaitSetting(t, p, "engine", "openrouter")

	var fromHost string
	c.Worker().Eval(`fromHost.join("\n")`, &fromHost)
	if !strings.Contains(fromHost, "call.answer") || backend.Leaks(fromHost) || backend.Leaks(p.Log()+doctor.Out+doctor.Err) {
		t.Error("a token reached the extension, the log or doctor's report, or the host's messages were not recorded")
	}
}
