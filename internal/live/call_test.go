package live

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/voiceagent/voiceagent/voice"
)

func TestAFirstCallThatFailsSaysWhyAndIsNotRepeated(t *testing.T) {
	for want, play := range map[string]func(*rig){
		"never started":   func(*rig) { time.Sleep(startTime + tick) },
		"know this voice": func(r *rig) { r.signal(Lost{}) }, // the service answers such a call, and never connects it
		"firewall":        func(r *rig) { r.signal(Lost{}) },
		"“Unknown voice”": func(r *rig) { r.event("error", obj{"error": obj{"message": "Unknown voice"}}) },
		"limit for voice": func(r *rig) { r.event("error", obj{"error": obj{"code": "rate_limit_exceeded"}}) },
	} {
		run(t, func(t *testing.T, r *rig) {
			r.mute = true
			r.start()
			play(r)
			if err := r.ended(); !strings.Contains(fmt.Sprint(err), want) || r.now().dials != 1 || r.now().ready || !r.line().closed {
				t.Errorf("got %v after %d dials, want %q", err, r.now().dials, want)
			}
		})
	}
}

func TestADroppedCallComesBackWithItsContextMuteAndWork(t *testing.T) {
	onCall(t, func(t *testing.T, r *rig) {
		r.slowTool(2 * time.Second)
		r.user("My name is Ada")
		r.voice("Hello, Ada.")
		r.delegate("d1", "Look")
		time.Sleep(time.Second)
		r.must(r.Attention.Mute(t.Context(), true))
		r.with(func() { r.refusals = []error{errNoNetwork, errNoNetwork} })
		r.signal(Lost{})
		if s := r.now(); s.state != reconnecting || !errors.Is(s.dropped, errNoNetwork) {
			t.Errorf("it shows %s and %v", s.state, s.dropped)
		}

		time.Sleep(5 * time.Second)
		s, l := r.now(), r.line()
		if want := []Turn{{true, "My name is Ada"}, {false, "Hello, Ada."}}; !slices.Equal(l.opening.Earlier, want) || s.dropped != nil {
			t.Errorf("it came back with %+v and %v", l.opening.Earlier, s.dropped)
		}
		if l.everHeard || !s.silenced || !slices.ContainsFunc(l.sent, func(o order) bool { return o.Type == "input_audio.pause" }) {
			t.Error("the new call heard a muted microphone")
		}
		if l.told(aloud) != "Finished." || slices.ContainsFunc(l.sent, func(o order) bool { return o.Delegation != "" }) {
			t.Errorf("the new call was told %+v", l.sent)
		}
		if r.must(r.Attention.Mute(t.Context(), false)); !r.line().microphone || r.now().silenced {
			t.Error("it stayed muted")
		}
	})
}

func TestCallsThatKeepDroppingAreGivenUp(t *testing.T) {
	onCall(t, func(t *testing.T, r *rig) {
		for range 2 * len(backoff) { // but not those that last
			time.Sleep(steadyTime + 10*time.Second)
			r.signal(Lost{})
		}
		before := r.now().dials
		for range backoff {
			time.Sleep(10 * time.Second)
			r.signal(Lost{})
		}
		if err := r.ended(); !strings.Contains(fmt.Sprint(err), "dropped") || r.now().dials != before+len(backoff)-1 {
			t.Errorf("got %v after %d more dials", err, r.now().dials-before)
		}
	}, "idle.minutes", "60")
}

func TestWhyACallEnded(t *testing.T) {
	onCall(t, func(t *testing.T, r *rig) {
		r.with(func() { r.mute = true })
		if time.Sleep(5*time.Minute + time.Second); !errors.Is(r.now().dropped, errExpired) {
			t.Errorf("an expired call gave %v", r.now().dropped)
		}
		r.event("session.started", obj{})
		if r.event("session.closed", obj{"reason": "server_restart"}); !errors.Is(r.now().dropped, errEnded) {
			t.Errorf("a closed call gave %v", r.now().dropped)
		}
		time.Sleep(2 * time.Second)
		r.event("session.started", obj{})
		r.event("error", obj{"error": obj{"code": "rate_limit_exceeded"}})
		if r.signal(Lost{}); !errors.Is(r.ended(), errSpent) {
			t.Error("a call past its limit was placed again")
		}
	})
}

func TestAnotherVoiceNeedsAnotherCall(t *testing.T) {
	onCall(t, func(t *testing.T, r *rig) {
		r.user("My name is Ada")
		if r.Update(r.plan); r.now().dials != 1 {
			t.Error("the same settings ended the call")
		}
		r.plan.Call = "maple"
		if r.Update(r.plan); r.now().dials != 2 || !r.now().lines[0].closed || len(r.line().opening.Earlier) != 1 {
			t.Errorf("got %+v", r.now())
		}
	})
}

func TestALostMicrophoneEndsTheCall(t *testing.T) {
	onCall(t, func(t *testing.T, r *rig) {
		if close(r.frames); !errors.Is(r.ended(), voice.ErrMicrophoneLost) || !r.line().closed {
			t.Error("the call went on")
		}
	})
}
