package extension_test

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/voiceagent/voiceagent/internal/browsertest"
	"github.com/voiceagent/voiceagent/internal/protocol"
)

func TestThePopupWithoutHandsOrWithoutVoice(t *testing.T) {
	b, s := start(t)
	popup := openPopup(b)
	checkTyping(t, popup, s)
	checkAttention(t, popup, s)
	checkTiming(t, popup, s)
	checkPushing(t, popup, s)
}

func checkTyping(t *testing.T, popup *browsertest.Page, s *script) {
	answer(s, protocol.SessionSend, func(_ context.Context, typed protocol.Typed) (none, error) {
		if typed.Text == hostile {
			return none{}, errors.New("Not this: " + hostile)
		}
		return none{}, nil
	})
	shows(popup, "#places", "Whisper")
	retype(popup, "#typed", "  "+kb.Enter)
	retype(popup, "#typed", " scroll down "+kb.Enter)
	s.await(`session.send {"text":"scroll down"}`)
	holds(popup, "#typed", "")
	tell(s, protocol.StatusChanged, protocol.Status{State: "thinking", Heard: "scroll down"})
	shows(popup, "#state", "Thinking")
	shows(popup, "#state-hint", "The microphone is closed")
	lacks(popup, "#sleep, #mute:enabled")

	retype(popup, "#typed", hostile)
	popup.Click("#send")
	shows(popup, "#refusal", hostile)
	holds(popup, "#typed", hostile)
	expect(t, popup, "!"+element(".hostile"), "text became markup")
	popup.CheckLooks("popup-typed-refused")
	retype(popup, "#typed", kb.Backspace)
	popup.Wait(element("#refusal") + `.textContent === ""`)
	if n := s.count("session.send"); n != 2 {
		t.Errorf("%d turns were sent, want 2", n)
	}
}

func checkAttention(t *testing.T, popup *browsertest.Page, s *script) {
	for _, c := range []struct{ state, attention, activity, title, hint, button string }{
		{"listening", "", "", "Listening", "Go ahead", "Sleep"},
		{"capturing", "asleep", "", "Asleep", "Say “hey browser”", "Wake"},
		{"speaking", "asleep", "", "Speaking", "Say “hey browser”", "Wake"},
		{"listening", "sound", "", "Listening", "A tab is playing sound, so start with “hey browser”", "Sleep"},
		{"listening", "capped", "", "Taking a break", "Too many requests", "Sleep"},
		{"listening", "locked", "", "Locked", "screen is locked", ""},
		{"listening", "push", "", "Ready", "Hold the button", "Hold to talk"},
		{"capturing", "", "dictating", "Dictating", "stop dictation", "Sleep"},
		{"speaking", "", "reading", "Reading", "pause", "Sleep"},
		{"off", "push", "", "Off", "closed", ""},
	} {
		s.show(protocol.Status{State: c.state, Attention: c.attention, Activity: c.activity, WakePhrase: "hey browser"})
		shows(popup, "#state", c.title)
		shows(popup, "#state-hint", c.hint)
		popup.Wait(fmt.Sprintf("%s.innerText === %q", element(".attention"), c.button))
		expect(t, popup, fmt.Sprintf("%[1]s.scrollHeight <= %[1]s.clientHeight + 1", element("#state-hint")), c.hint+" is cut short")
		if c.title == "Asleep" || c.title == "Ready" {
			popup.CheckLooks("popup-" + c.attention + c.activity)
		}
	}

	answer(s, protocol.SessionSleep, func(_ context.Context, sleep protocol.Sleep) (none, error) {
		if sleep.Asleep {
			return none{}, errors.New("Sleeping needs Whisper.")
		}
		return none{}, nil
	})
	s.show(protocol.Status{State: "listening"})
	popup.Click("#sleep")
	shows(popup, "#refusal", "needs Whisper")
	s.show(protocol.Status{State: "listening", Attention: "asleep", WakePhrase: "hallo Rechner"})
	shows(popup, "#announcer", "Asleep. Say “hallo Rechner”")
	activate(popup, "#sleep")
	s.await(`session.sleep {"asleep":false}`)
}

func checkTiming(t *testing.T, popup *browsertest.Page, s *script) {
	lacks(popup, "#timing")
	show := func(timing protocol.Timing) {
		s.show(protocol.Status{State: "listening", Heard: question, ReplyHTML: reply, Timing: &timing})
	}
	stagesRead := func(want string) {
		popup.Wait(fmt.Sprintf(`%s.innerText.replace(/\s+/g, " ").trim() === %q`, element("#timing-stages"), want))
	}
	show(protocol.Timing{Pause: 200, Transcript: 400, FirstText: 1000, Clause: 1200, FirstAudio: 1600})
	shows(popup, "#timing-total", "Answered in 1.60 s")
	popup.CheckLooks("popup-timing")
	activate(popup, "#timing summary")
	stagesRead("Your pause 200 ms Transcribing 200 ms First word 600 ms First phrase 200 ms Voice 400 ms")
	expect(t, popup, `(bar => bar.offsetWidth / bar.parentElement.offsetWidth > 0.36 && bar.offsetWidth / bar.parentElement.offsetWidth < 0.39)(`+
		element(`#timing-stages [data-stage="firstText"]`)+")", "600 ms of 1600 is not drawn to scale")
	popup.CheckLooks("popup-timing-open")

	show(protocol.Timing{Pause: 200, Transcript: 500, Clause: 450, FirstAudio: 800})
	stagesRead("Your pause 200 ms Transcribing 300 ms First word 0 ms First phrase 0 ms Voice 300 ms")
}

func checkPushing(t *testing.T, popup *browsertest.Page, s *script) {
	must := func(_ any, err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	mouse := func(kind input.DispatchMouseEventType, x, y float64) {
		must(chromedp.Call(popup.Context, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: kind, X: x, Y: y, Button: input.MouseButtonLeft, ClickCount: 1}))
	}
	space := func(kind input.DispatchKeyEventType) {
		must(chromedp.Call(popup.Context, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: kind, Key: " ", Code: "Space"}))
	}
	calls := func(downs, ups int) {
		t.Helper()
		browsertest.Eventually(t, fmt.Sprintf("%d presses and %d releases", downs, ups), func() bool {
			return s.count(`session.push {"down":true}`) == downs && s.count(`session.push {"down":false}`) == ups
		})
	}
	s.show(protocol.Status{State: "listening", Attention: "push"})
	shows(popup, "#push", "Hold")
	var at struct{ X, Y float64 }
	popup.Eval(element("#push")+".getBoundingClientRect().toJSON()", &at)

	mouse(input.DispatchMouseEventTypeMousePressed, at.X+20, at.Y+10)
	calls(1, 0)
	mouse(input.DispatchMouseEventTypeMouseReleased, at.X+20, at.Y+200)
	calls(1, 1)

	space(input.DispatchKeyEventTypeKeyDown)
	calls(2, 1)
	space(input.DispatchKeyEventTypeKeyUp)
	calls(2, 2)

	space(input.DispatchKeyEventTypeKeyDown)
	calls(3, 2)
	popup.Eval(element("#typed")+".focus()", nil)
	calls(3, 3)

	mouse(input.DispatchMouseEventTypeMousePressed, at.X+20, at.Y+10)
	calls(4, 3)
	popup.Close()
	calls(4, 4)
}
