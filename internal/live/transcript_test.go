package live

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/voiceagent/voiceagent/voice"
)

func TestTurnEventsGiveCaptionsWithOrWithoutFragments(t *testing.T) {
	for _, fragments := range []bool{false, true} {
		onCall(t, func(t *testing.T, r *rig) {
			turn := func(role, fragment string, words ...string) {
				for i, word := range words {
					if i == 0 {
						r.event("turn.created", obj{"turn": obj{"id": role, "role": role, "transcript": word}})
					} else {
						r.event("turn.delta", obj{"turn_id": role, "delta": word})
					}
					if fragments {
						r.event(fragment, obj{"item": obj{"text": word}})
					}
				}
			}
			turn("user", "input_transcript.added", "How", " are", " you")
			if s := r.now(); s.heard != "How are you" || s.state != voice.Capturing {
				t.Errorf("with fragments %v, it shows %s and %q", fragments, s.state, s.heard)
			}
			r.event("turn.done", obj{"turn": obj{"id": "user", "transcript": "How are you?"}})
			turn("assistant", "output_transcript.added", "Very", " well")
			if s := r.now(); s.heard != "How are you?" || s.reply != "Very well" {
				t.Errorf("with fragments %v, it shows %q and %q", fragments, s.heard, s.reply)
			}
		})
	}
}

func TestAFragmentThatTrailsItsTurnIsNoNewTurn(t *testing.T) {
	onCall(t, func(t *testing.T, r *rig) {
		r.user("Find the nearest bus stop")
		r.part(" stop", r.clock()-300)
		r.delegate("d1", "")
		if time.Sleep(5 * time.Second); len(r.now().requests) != 1 || r.now().heard != "Find the nearest bus stop" {
			t.Errorf("got %+v", r.now())
		}
	})
}

func TestFieldsOfAnotherTypeAreUnknown(t *testing.T) {
	e := parse([]byte(`{"start_ms":"12","end_ms":null,"item":7,"session":{"expires_at":1.8e9},"type":"x"}`))
	if e.Type != "x" || e.Start.known || e.End.known || e.Session.ExpiresAt != 1.8e9 {
		t.Errorf("got %+v", e)
	}
}

func TestTalkShowsThatACallHasStarted(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		r.mute = true
		r.start()
		r.voice("Hello.")
		if time.Sleep(2 * startTime); !r.now().ready || r.line().closed {
			t.Error("a call that works was given up")
		}
	})
}

func TestADelegationWaitsForATurnThatIsReportedOnlyAtItsEnd(t *testing.T) {
	onCall(t, func(t *testing.T, r *rig) {
		for i, words := range []string{"Put this in the basket", "What is the total now?"} {
			time.Sleep(5 * time.Second)
			r.sound(speechSound())
			r.delegate(words, "")
			time.Sleep(3 * time.Second)
			if r.turnDone("user", words); len(r.now().requests) != i+1 || r.now().task(i) != words {
				t.Fatalf("%q led to %+v", words, r.now().requests)
			}
		}
	})
}

func TestOneTurnDoesNotRunTheSameTaskTwice(t *testing.T) {
	for _, texts := range [][]string{{"Add it", "add it."}, {"Add it", ""}, {"", ""}} {
		onCall(t, func(t *testing.T, r *rig) {
			r.user("Put this in the basket")
			r.delegate("d1", texts[0])
			r.delegate("d2", texts[1])
			if time.Sleep(10 * time.Second); len(r.now().requests) != 1 {
				t.Errorf("%q ran %d times", texts, len(r.now().requests))
			}
		})
	}
}

func TestStopCountsThoughTheVoiceHasSaidIt(t *testing.T) {
	onCall(t, func(t *testing.T, r *rig) {
		r.slowTool(time.Minute)
		r.user("Book the ride")
		r.delegate("d1", "Book it")
		r.voice("Booking it from your bus stop.", func() { r.user("Stop.") })
		if time.Sleep(2 * time.Minute); strings.Contains(r.line().told(aloud), "Finished") {
			t.Error("the task went on")
		}
	})
}

func TestAResultThatADyingCallSwallowedIsSaidOnTheNext(t *testing.T) {
	onCall(t, func(t *testing.T, r *rig) {
		r.user("What does it cost?")
		r.delegate("d1", "Look")
		time.Sleep(8 * time.Second)
		if r.signal(Lost{}); r.line().told(aloud) != "It costs ten euros." {
			t.Errorf("the next call was told %q", r.line().told(aloud))
		}
		r.voice("Ten euros.")
		r.signal(Lost{})
		if time.Sleep(2 * time.Second); r.line().told(aloud) != "" || !slices.Contains(r.line().opening.Earlier, Turn{Text: "Ten euros."}) {
			t.Errorf("once it was said, the next call was told %q", r.line().told(aloud))
		}
	})
}

func TestATypedTurnThatWasTakenUpIsNotGivenToTheNextCall(t *testing.T) {
	onCall(t, func(t *testing.T, r *rig) {
		r.slowTool(time.Minute)
		r.must(r.Send("Put this in the basket"))
		r.delegate("d1", "Add it")
		if r.signal(Lost{}); r.line().told(aloud) != "" {
			t.Errorf("the next call was told %q", r.line().told(aloud))
		}
	})
}

func TestOnlyALimitThatWasJustReachedExplainsADrop(t *testing.T) {
	for _, limit := range []func(*rig){
		func(r *rig) { r.event("error", obj{"error": obj{"type": "rate_limit_exceeded"}}) },
		func(r *rig) { r.event("session.usage.updated", obj{"usage_limit": obj{"status": "reached"}}) },
	} {
		onCall(t, func(t *testing.T, r *rig) {
			limit(r)
			time.Sleep(2 * time.Minute)
			r.event("session.usage.updated", obj{"usage_limit": obj{"status": "ok"}})
			if r.signal(Lost{}); r.now().dials != 2 {
				t.Fatal("a call that outlived its limit was not placed again")
			}
			limit(r)
			if r.signal(Lost{}); !errors.Is(r.ended(), errSpent) {
				t.Error("the limit was not named")
			}
		})
	}
}
