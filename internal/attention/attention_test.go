package attention_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/voiceagent/voiceagent/internal/attention"
	"github.com/voiceagent/voiceagent/voice"
)

var (
	inBrowser  = attention.Config{Button: true}
	asleep     = attention.Config{Button: true, Asleep: true}
	pushToTalk = []string{"turn.mode", "push"}
)

func TestAsleepOnlyTheWakePhraseOrTypingGetsThrough(t *testing.T) {
	inRig(t, inBrowser, nil, func(r *rig) {
		r.say("Go to sleep.")
		r.expect("cue asleep; rest")
		r.expectNeed(attention.Asleep)
		if !r.Attention().Aloof {
			r.t.Error("speech would go to a hosted transcriber")
		}
		r.say("scroll down")
		r.say("What a nice browser.")
		if _, err := r.Ask(r.t.Context(), session{r}, voice.Question{Text: "Send it?"}); !errors.Is(err, voice.ErrUnanswered) {
			r.t.Errorf("a question gave %v", err)
		}
		r.wait(24 * time.Hour)
		r.expect("")

		r.typeIn("Why?")
		r.expect("model: Why?")
		r.expectNeed(attention.Asleep)
		r.say("Anyway. Hey browser, scroll down")
		r.expect("job: scroll down")
		r.expectNeed("")
	})
}

func TestTheWakePhraseAloneWakesAndIsTakenOffWhenAwake(t *testing.T) {
	inRig(t, asleep, nil, func(r *rig) {
		r.say("Hey, browser!")
		r.expect("cue awake")
		r.say("Hey browser, why?")
		r.expect("model: why?")
		r.say("What happens if I say hey browser twice?")
		r.expect("model: What happens if I say hey browser twice?")
	})
}

func TestSpeechBegunInSleepStaysUnheardAfterWakingByHand(t *testing.T) {
	inRig(t, asleep, nil, func(r *rig) {
		u := voice.Utterance{Text: "Something private.", Began: time.Now(), Aloof: true}
		r.wait(2 * time.Second)
		r.must(r.Sleep(r.t.Context(), false))
		r.deliver(u)
		r.expect("cue awake")
	})
}

func TestRestingPhrasesAreTextInDictation(t *testing.T) {
	inRig(t, inBrowser, nil, func(r *rig) {
		r.dictating = true
		r.say("stop listening")
		r.expect("job: stop listening")
		r.dictating = false
		r.say("stop listening")
		if r.expect("cue asleep; mute true"); !r.stopped || r.err != nil || !r.silenced {
			r.t.Errorf("stopped is %v, with %v", r.stopped, r.err)
		}
	})
}

func TestWithNoLocalTranscriberItStopsRatherThanSleeps(t *testing.T) {
	inRig(t, inBrowser, nil, func(r *rig) {
		r.Configure(false)
		r.say("go to sleep")
		if r.expect("cue asleep; mute true; say: To sleep, I"); !errors.Is(r.err, attention.ErrCannotSleep) {
			r.t.Errorf("it ended with %v", r.err)
		}
	})
	inRig(t, asleep, nil, func(r *rig) {
		if r.Configure(false); !r.Attention().Deaf {
			r.t.Error("it listens with no local transcriber")
		}
		if r.expect("cue asleep; mute true"); !errors.Is(r.err, attention.ErrCannotSleep) {
			r.t.Errorf("it ended with %v", r.err)
		}
	})
}

func TestFiveMinutesOfTalkInATabCauseNothing(t *testing.T) {
	inRig(t, inBrowser, nil, func(r *rig) {
		lines := []string{"scroll down", "What time is it?", "stop listening", "go to sleep"}
		for i, start := 0, time.Now(); time.Since(start) < 5*time.Minute; i++ {
			// The browser notices each sentence only once it is under way, and may have lost it before its words are known.
			u := voice.Utterance{Text: lines[i%len(lines)], Began: time.Now()}
			r.wait(300 * time.Millisecond)
			r.SetSound(true)
			r.expectNeed(attention.Sound)
			r.wait(3 * time.Second)
			r.SetSound(false)
			r.wait(time.Duration(i%5) * time.Second)
			r.deliver(u)
		}
		r.expect("")
		r.wait(time.Second)
		r.expectNeed("")
		r.say("Why?")
		r.expect("model: Why?")
	})
}

func TestOverSoundThePhraseLetsOneUtteranceIn(t *testing.T) {
	inRig(t, inBrowser, nil, func(r *rig) {
		r.SetSound(true)
		r.say("hey browser")
		r.expectNeed("")
		r.say("First?")
		r.say("Second?")
		r.expect("cue awake; model: First?")

		r.say("hey browser")
		r.wait(10 * time.Second)
		r.expectNeed(attention.Sound)
		r.say("Too late?")
		r.expect("cue awake")
	})
	inRig(t, inBrowser, []string{"wake.over_sound", "off"}, func(r *rig) {
		r.SetSound(true)
		r.say("Why?")
		r.expect("model: Why?")
	})
}

func TestTheCapIsSaidOnceAndSparesCommandsAndTyping(t *testing.T) {
	inRig(t, inBrowser, []string{"limits.turns_per_minute", "2"}, func(r *rig) {
		for _, text := range []string{"One?", "open sesame", "Three?", "Four?", "scroll down", "open sesame"} {
			r.say(text)
		}
		r.typeIn("Typed?")
		r.expect("cue failed; job: scroll down; model: One?; model: Typed?; model: open sesame; say: That's too many")
		r.expectNeed(attention.Capped)
		if a := r.Attention(); !a.Aloof || a.Deaf {
			r.t.Errorf("with a local transcriber it listens as %+v", a)
		}
		if r.Configure(false); !r.Attention().Deaf {
			r.t.Error("it pays for transcription while capped")
		}
		r.wait(time.Minute)
		r.expectNeed("")
		r.say("Five?")
		r.expect("model: Five?")
	})
}

func TestATelevisionEndsUpRestingTheSession(t *testing.T) {
	for name, test := range map[string]struct {
		gap       time.Duration
		reply     []voice.State
		wantTurns int
	}{
		"it keeps reaching the cap":  {time.Second, []voice.State{voice.Speaking, voice.Listening}, 36},
		"it talks over every answer": {20 * time.Second, []voice.State{voice.Speaking, voice.Capturing}, 20},
		"but a listener may go on":   {20 * time.Second, []voice.State{voice.Speaking, voice.Listening}, 200},
	} {
		t.Run(name, func(t *testing.T) {
			inRig(t, inBrowser, []string{"idle.action", "sleep"}, func(r *rig) {
				for range 200 {
					r.say("And in other news.")
					r.pass(test.reply...)
					r.wait(test.gap)
				}
				if turns := strings.Count(r.take(), "model:"); turns != test.wantTurns || r.status.Asleep != (turns < 200) {
					r.t.Errorf("%d turns reached the model, and it shows %+v", turns, r.status)
				}
			})
		})
	}
}

func TestAnIdleSessionRests(t *testing.T) {
	for settings, want := range map[string]string{
		"":                       "cue asleep; mute true",
		"idle.action sleep":      "cue asleep; rest",
		"wake.with_browser true": "cue asleep; rest",
		"wake.with_browser true idle.action stop": "cue asleep; mute true",
	} {
		inRig(t, inBrowser, strings.Fields(settings), func(r *rig) {
			r.wait(9 * time.Minute)
			r.say("scroll down")
			r.pass(voice.Speaking)
			r.wait(time.Hour) // a long reading
			r.pass(voice.Listening)
			r.wait(9 * time.Minute)
			r.pass(voice.Capturing, voice.Transcribing, voice.Listening) // a noise
			r.wait(59 * time.Second)
			r.expect("job: scroll down")
			r.wait(time.Second)
			r.expect(want)
		})
	}
}

func TestTheMachinesSleepCountsAsIdleTime(t *testing.T) {
	inRig(t, inBrowser, nil, func(r *rig) {
		r.Suspend(5 * time.Minute)
		r.wait(time.Minute)
		r.expect("")
		r.Suspend(8 * time.Hour)
		r.wait(5 * time.Second)
		r.expect("cue asleep; mute true")
	})
}

func TestHoldingTheButtonOpensTheMicrophoneForOneLongTurn(t *testing.T) {
	inRig(t, asleep, pushToTalk, func(r *rig) {
		r.Configure(false)
		r.SetSound(true)
		if r.expectNeed(attention.Push); !r.silenced || !r.Attention().Deaf {
			r.t.Fatal("the microphone is open without a push")
		}
		r.must(r.Press(r.t.Context()))
		if r.expect("interrupt; mute false"); r.silenced || r.status.Asleep || !r.status.Pushed {
			r.t.Errorf("pushed, it shows %+v", r.status)
		}
		u := voice.Utterance{Text: "Why?", Began: time.Now()}
		r.wait(20 * time.Second)
		r.Release()
		r.wait(200 * time.Millisecond)
		if wait := r.Route(u).Wait; wait < time.Minute || r.silenced {
			r.t.Errorf("before the last word has arrived, a pause of %v ends the turn", wait)
		}
		r.wait(time.Second)
		r.deliver(u)
		r.expect("model: Why?; mute true")

		r.must(r.Press(r.t.Context()))
		if r.wait(3 * time.Minute); !r.silenced {
			r.t.Error("a lost release left the microphone open")
		}
	})
}

func TestATapOpensTheMicrophoneUntilOneTurnOrASilence(t *testing.T) {
	inRig(t, inBrowser, pushToTalk, func(r *rig) {
		r.must(r.Tap(r.t.Context()))
		r.pass(voice.Capturing)
		r.wait(20 * time.Second)
		r.say("First?")
		r.pass(voice.Listening)
		r.say("Second?")
		r.expect("cue awake; model: First?; mute false; mute true")

		for _, end := range []func(){func() { r.wait(8 * time.Second) }, func() { r.must(r.Tap(r.t.Context())) }} {
			r.must(r.Tap(r.t.Context()))
			end()
			r.wait(time.Second)
			r.expect("cue awake; mute false; mute true")
		}
	})
}

func TestAPushAnswersAQuestionWithoutWithdrawingIt(t *testing.T) {
	inRig(t, inBrowser, pushToTalk, func(r *rig) {
		ctx, cancel := context.WithCancel(r.t.Context())
		defer cancel()
		go func() { _, _ = r.Ask(ctx, session{r}, voice.Question{Text: "Send it?"}) }()
		r.expect("ask: Send it?")
		r.must(r.Tap(ctx))
		r.Observe(voice.Heard{Text: "Yes, send.", Answer: true})
		r.expect("mute false; mute true")
	})
}

func TestAPushStandsForTheWakePhraseButNotForUnmuting(t *testing.T) {
	inRig(t, asleep, nil, func(r *rig) {
		r.SetSound(true)
		r.must(r.Press(r.t.Context()))
		r.expect("interrupt; mute false; mute true") // which parts the tab's talk from the user's
		u := voice.Utterance{Text: "Why?", Began: time.Now()}
		r.wait(time.Second)
		r.Release()
		r.wait(time.Second)
		r.deliver(u)
		r.say("And the radio goes on.")
		r.expect("model: Why?; mute false; mute true")

		r.must(r.Mute(r.t.Context(), true))
		if errs := []error{r.Press(r.t.Context()), r.Tap(r.t.Context())}; slices.Contains(errs, nil) || !r.silenced {
			r.t.Errorf("pushing while muted gave %v", errs)
		}
	})
}

func TestATurnHeardOverSoundStaysInDoubtHoweverLateItIsCarriedOut(t *testing.T) {
	inRig(t, inBrowser, nil, func(r *rig) {
		r.SetSound(true)
		u := voice.Utterance{Text: "Hey browser, scroll down", Began: time.Now(), Aloof: true}
		r.wait(2 * time.Second)
		r.SetSound(false)
		r.wait(3 * time.Second) // a slow transcriber
		if r.deliver(u); !r.Sounding() {
			r.t.Error("a page's words are taken for the user's")
		}
		if r.say("scroll down"); r.Sounding() {
			r.t.Error("the user's words are taken for a page's")
		}
	})
}

func TestStopWaitsForTheRestOfStopListening(t *testing.T) {
	inRig(t, inBrowser, nil, func(r *rig) {
		if wait := r.Route(voice.Utterance{Text: "Stop.", Began: time.Now()}).Wait; wait < 500*time.Millisecond {
			r.t.Errorf("a pause of %v cuts the phrase in two", wait)
		}
	})
}

func TestTheTranscriberIsToldThePhraseOnlyWhileItIsNeeded(t *testing.T) {
	inRig(t, attention.Config{Asleep: true}, []string{"wake.phrase", "okay Pixel"}, func(r *rig) {
		if got := r.Awaited(); got != "okay Pixel" {
			r.t.Errorf("asleep, it awaits %q", got)
		}
		if r.say("Okay Pixel, scroll down"); r.Awaited() != "" {
			r.t.Errorf("awake, it awaits %q", r.Awaited())
		}
	})
}
