package voice_test

import (
	"slices"
	"testing"
	"time"

	"github.com/voiceagent/voiceagent/internal/synth"
	"github.com/voiceagent/voiceagent/voice"
)

var loudReply = synth.Voice(4*time.Second, -14)

func talksLoudly(r *rig) { talksAtLength(r); r.speech = loudReply }

// converged is long enough into a first reply for an echo canceller.
const converged = 4500 * ms

func (r *rig) reflex() (noise, echo float64) {
	defer r.lock()()
	return r.duckNoise, r.duckEcho
}

// stall stops the device for a moment.
func (r *rig) stall(d time.Duration) {
	for _, frozen := range []bool{true, false} {
		r.mu.Lock()
		r.frozen = frozen
		r.mu.Unlock()
		time.Sleep(d)
	}
}

func TestTheReflexIsOnOnlyWhileAVoiceWouldPauseTheReply(t *testing.T) {
	routedScenario(t, talksLoudly, func(t *testing.T, r *rig, router *router) {
		want := func(when string, on bool) {
			t.Helper()
			time.Sleep(2 * tick)
			if noise, _ := r.reflex(); (noise < 0) != on {
				t.Errorf("%s, the speaker ducks above %v dBFS", when, noise)
			}
		}
		r.intoTheReply(time.Second)
		want("while the canceller converges", false)
		time.Sleep(converged - time.Second)
		want("in mid-reply", true)
		if noise, echo := r.reflex(); noise > -48 || echo < -44 || echo > -36 {
			t.Errorf("in a quiet room the levels are %v and %v", noise, echo)
		}
		r.Mute(true)
		want("when muted", false)
		r.Mute(false)
		router.aloof.Store(true)
		want("when talk is for someone else", false)
		router.aloof.Store(false)
		want("when it no longer is", true)
		r.awaitState(voice.Listening)
		want("after the reply", false)
	})
}

func TestClatterRaisesTheReflexAndSpeechDoesNot(t *testing.T) {
	scenario(t, talksLoudly, func(t *testing.T, r *rig) {
		r.intoTheReply(converged)
		r.say("Mm-hm.")
		r.awaitState(voice.Speaking)
		time.Sleep(time.Second)
		if noise, _ := r.reflex(); noise > -48 {
			t.Errorf("after a voice, the speaker ducks above %v dBFS", noise)
		}
		r.sound(synth.Hiss(40*ms, -30))
		time.Sleep(500 * ms)
		if noise, _ := r.reflex(); noise < -32 || noise == 0 {
			t.Errorf("after a clatter at -30 dBFS, the speaker ducks above %v", noise)
		}
	})
}

func TestABriefMuffledSoundIsTakenForALeakOfTheReply(t *testing.T) {
	for name, test := range map[string]struct {
		sound  []int16
		stalls int // of the machine, just before
		pauses bool
	}{
		"a leak":                    {synth.Beep(160*ms, -45, 400), 0, false},
		"longer":                    {synth.Beep(400*ms, -45, 400), 0, true},
		"brighter":                  {synth.Voice(160*ms, -45), 0, true},
		"louder":                    {synth.Beep(160*ms, -33, 400), 0, true},
		"louder, on a busy machine": {synth.Beep(160*ms, -33, 400), 3, false},
	} {
		scenario(t, talksLoudly, func(t *testing.T, r *rig) {
			r.intoTheReply(converged)
			for range test.stalls {
				r.stall(3 * tick)
			}
			before := len(r.states())
			r.sound(test.sound)
			time.Sleep(time.Second)
			if after := r.states()[before:]; slices.Contains(after, "capturing") != test.pauses {
				t.Errorf("%s: the states were %v", name, after)
			}
		})
	}
}

func TestALeakThatPausedTheReplyOnceDoesNotAgain(t *testing.T) {
	scenario(t, talksLoudly, func(t *testing.T, r *rig) {
		r.intoTheReply(converged)
		for _, pauses := range []bool{true, false} {
			before := len(r.states())
			r.sound(synth.Beep(160*ms, -35, 400))
			time.Sleep(3500 * ms)
			if after := r.states()[before:]; slices.Contains(after, "capturing") != pauses {
				t.Errorf("the states were %v", after)
			}
		}
	})
}
