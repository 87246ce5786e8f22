package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/voiceagent/voiceagent/internal/browsertest"
	"github.com/voiceagent/voiceagent/internal/chatgpttest"
	"github.com/voiceagent/voiceagent/internal/double"
	"github.com/voiceagent/voiceagent/internal/livetest"
	"github.com/voiceagent/voiceagent/internal/producttest"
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
		c.say(slices.Concat(synth.Voice(time.Second, -20), synth.Silence(300*time.Millisecond)))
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

// approve answers the open question, and again if asked to, which a stall in the audio can bring about.
func (c caller) approve() {
	c.t.Helper()
	for range 3 {
		turns, open := len(c.call().Record().Said), true
		c.tell("Yes, send.")
		browsertest.Eventually(c.t, "the answer to be judged", func() bool {
			spoke := len(c.call().Record().Said) > turns
			status := c.product.Status()
			open = status.Approval != nil
			return !open || spoke && status.State != "speaking"
		})
		if !open {
			return
		}
	}
	c.t.Fatalf("no answer counted: %+v", c.call().Record())
}

func (c caller) played(from int) time.Duration {
	return pulsetest.ToneLength(c.speaker.Samples()[from:], livetest.Pitch, rate)
}

// chooseSpeaker picks a speaker by its label, on the options page.
func chooseSpeaker(options *browsertest.Page, label string) {
	options.Wait(fmt.Sprintf(`[...document.querySelectorAll("option")].some(o => o.text === %q &&
		(o.selected = true, o.parentElement.dispatchEvent(new Event("change", {bubbles: true}))))`, label))
}

func TestACallFromSignInToAnotherEngine(t *testing.T) {
	backend := chatgpttest.New(t, chatgpttest.Config{Chat: pressSend})
	p := producttest.New(t).WithOpenRouter(double.New(t, double.Config{}))
	p.Env = append(p.Env, backend.Env()...)
	p.Run("install", "--user-data-dir", p.Profile)
	sent := overhear(t, p)
	c := caller{t: t, product: p, service: livetest.New(t, backend, voiceModel), room: enterRoom(t, p)}
	c.speaker = c.card.AddSpeaker("headset").Record(rate)

	options := c.Open(optionsPage)
	options.Click("#engine-chatgpt")
	backend.Enter(askForCode(options))
	options.WaitText(chatgpttest.Email)
	chooseSpeaker(options, "headset")
	browsertest.Eventually(t, "the speaker to be saved", func() bool { return p.Run("config", "get", "audio.output") != "\n" })
	page := c.Open(servePage(t, composer))
	popup := c.start()
	if strings.Contains(popup.Text(".examples"), "Read this page") {
		t.Error("the popup suggests what a call refuses")
	}

	c.tell("Hello, I am Ada.")
	c.awaitSaid("Hello, Ada.")
	popup.WaitText("Hello, I am Ada.")
	popup.WaitText("What can I do for you?")
	browsertest.Eventually(t, "the greeting at the speaker", func() bool { return c.played(0) > 0 })
	popup.WaitText("GPT-Live")
	popup.Screenshot("popup-call.png")

	c.tell("Would you send my mail?")
	c.awaitSaid("ada@example.com")
	if title(page) != "Mail" {
		t.Fatal("the mail was sent unasked")
	}
	from := len(c.speaker.Samples())
	c.approve()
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
	first := c.call()
	first.Drop()
	browsertest.Eventually(t, "a second call", func() bool { return c.call() != first && c.call().Record().Paused })
	browsertest.Eventually(t, "silence in the microphone's place", func() bool { return c.call().Record().Received > 0 })
	c.say(synth.Voice(500*time.Millisecond, -20))
	if earlier := fmt.Sprint(c.call().Session.Items); !strings.Contains(earlier, "I am Ada") || !strings.Contains(earlier, "Sent it.") || c.call().Record().Heard > 0 {
		t.Errorf("the second call has the context %s and the record %+v", earlier, c.call().Record())
	}
	p.Run("session", "unmute")
	c.tell("Are you still there?")
	c.awaitSaid("All right.")

	c.setScreen("locked")
	browsertest.Eventually(t, "the microphone's release", func() bool { return !c.card.Microphone.InUse() })
	browsertest.Eventually(t, "the service to be told of the end", func() bool { return c.call().Record().Closed })
	c.setScreen("active")
	awaitStatus(t, p, "off", "")
	doctor := p.Try("doctor", "--json")
	if !strings.Contains(doctor.Out, "started a call") {
		t.Errorf("doctor gave %+v", doctor)
	}

	popup.Click("#toggle")
	waitState(popup, "Listening")
	backend.Fail(livetest.Route, chatgpttest.Stall)
	dials := len(backend.Requests(livetest.Route))
	c.call().Drop()
	browsertest.Eventually(t, "another try", func() bool { return len(backend.Requests(livetest.Route)) > dials })
	popup.WaitText("Calling again")
	popup.WaitText("Switch to OpenRouter")
	popup.Screenshot("popup-call-dropped.png")
	if p.Run("session", "stop"); p.Status().Problem != nil {
		t.Errorf("once stopped, it shows %+v", p.Status().Problem)
	}
	backend.Fail(livetest.Route, chatgpttest.Raw(403, `{"detail":"Voice session access denied"}`))
	p.Try("session", "start")
	popup.WaitText("Your plan may not include GPT-Live")
	popup.WaitText("Switch to OpenRouter")
	popup.CheckLooks("popup-call-refused")
	popup.Click("#switch")
	waitState(popup, "Listening")
	awaitSetting(t, p, "engine", "openrouter")

	if !strings.Contains(sent(), "call.answer") || backend.Leaks(sent()+p.Log()+doctor.Out+doctor.Err) {
		t.Error("a token reached the extension, the log or doctor's report, or the host's messages were not recorded")
	}
}
