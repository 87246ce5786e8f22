package voice_test

import (
	"sync/atomic"
	"testing"
	"time"

	"github.com/voiceagent/voiceagent/internal/synth"
	"github.com/voiceagent/voiceagent/voice"
)

const chatterPhrase = 1100 * ms

// chatter queues talk whose pauses are all too short to end a turn.
func (r *rig) chatter(phrases int) {
	sound := append(synth.Voice(chatterPhrase-420*ms, -26), synth.Silence(420*ms)...)
	for range phrases {
		r.utter("news", sound)
	}
}

func TestTalkThatNeverEndsCannotRunUpABill(t *testing.T) {
	for name, prepare := range map[string]func(*rig){"hosted": nil, "drafted": drafts} {
		t.Run(name, func(t *testing.T) {
			routedScenario(t, prepare, func(t *testing.T, r *rig, commands *router) {
				r.chatter(55)
				const talk = 55 * chatterPhrase
				time.Sleep(talk)
				defer r.lock()()
				if turns := commands.asked.Load(); turns > 0 || len(r.requests) > 12 || r.listened > 3*talk {
					t.Errorf("%v of talk was %d turns, %d requests and %v of audio", talk, turns, len(r.requests), r.listened)
				}
			})
		})
	}
}

// A doorman ignores whatever began before he let people in.
type doorman struct{ openedAt atomic.Pointer[time.Time] }

func (d *doorman) Attention() voice.Attention {
	return voice.Attention{Aloof: d.openedAt.Load() == nil}
}

func (d *doorman) Route(u voice.Utterance) voice.Route {
	opened := d.openedAt.Load()
	return voice.Route{Ignore: opened == nil || u.Began.Before(*opened)}
}

func TestSpeechAfterOverheardTalkHasItsOwnBeginning(t *testing.T) {
	var door doorman
	scenario(t, func(r *rig) { drafts(r); r.config.Router = &door }, func(t *testing.T, r *rig) {
		r.chatter(4)
		time.Sleep(4*chatterPhrase - 100*ms)
		door.openedAt.Store(new(time.Now()))
		r.say("Why?")
		r.settle()
		if heard := eventsOf[voice.Heard](r); len(heard) != 1 || heard[0].Turn != "Why?" {
			t.Errorf("heard %v", heard)
		}
	})
}
