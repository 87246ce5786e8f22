package voice_test

import (
	"context"
	"slices"
	"testing"
	"time"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/internal/synth"
	"github.com/voiceagent/voiceagent/voice"
)

func hasTheUsualDelays(r *rig) { r.listenDelay, r.thinkDelay, r.sayDelay = 700*ms, 720*ms, 650*ms }

func expectFirstAudio(t *testing.T, r *rig, want time.Duration) {
	t.Helper()
	if timing := eventsOf[voice.Timing](r); len(timing) != 1 || (timing[0].FirstAudio-want).Abs() > 50*ms {
		t.Errorf("timing %+v, want the first audio after %v", timing, want)
	}
}

func TestTheWordsSayHowLongToWait(t *testing.T) {
	for _, test := range []struct {
		words          string
		patience, want time.Duration
	}{
		{"What is it for?", 0, 500 * ms},
		{"It is late.", 0, 750 * ms},
		{"I would like to.", 0, 2000 * ms},
		{"What is the?", 0, 2000 * ms},
		{"Ich suche ein Hotel und", 0, 2000 * ms},
		{"Well,", 0, 2000 * ms},
		{"What is it for?", time.Second, 1500 * ms},
	} {
		scenario(t, func(r *rig) { r.config.Patience = test.patience }, func(t *testing.T, r *rig) {
			r.say(test.words)
			r.settle()
			expectFirstAudio(t, r, test.want)
		})
	}
}

func TestAnUnfinishedSentenceOutlastsALongPause(t *testing.T) {
	scenario(t, func(r *rig) { r.answer = rounds(step{calls: []string{"click"}}, step{text: "Done."}) }, func(t *testing.T, r *rig) {
		r.say("Click on the")
		time.Sleep(900 * ms)
		r.say("second one.")
		r.settle()
		if asked := r.asked(); len(asked) != 2 || asked[0].Messages[0].Text != "Click on the second one." {
			t.Errorf("asked %v", asked)
		}
	})
}

func TestADraftSavesTheHostedTranscribersTimeOnlyIfItWasRight(t *testing.T) {
	for words, test := range map[string]struct {
		requests int
		takes    time.Duration
	}{
		"Is it so?":       {1, (120 + 50 + 720 + 30 + 650) * ms},
		"Ask whether so?": {2, (120 + 50 + 700 + 720 + 30 + 650) * ms},
	} {
		scenario(t, func(r *rig) { drafts(r); hasTheUsualDelays(r) }, func(t *testing.T, r *rig) {
			r.say(words)
			r.settle()
			expectFirstAudio(t, r, test.takes)
			expect(t, "history", r.lastHistory(), "user: "+words)
			if heard := eventsOf[voice.Heard](r); len(r.asked()) != test.requests || len(heard) != 1 || heard[0].Text != words {
				t.Errorf("%d requests, and heard %v", len(r.asked()), heard)
			}
		})
	}
}

func TestNoToolRunsOnADraft(t *testing.T) {
	scenario(t, func(r *rig) {
		drafts(r)
		r.listenDelay, r.answer = 2*time.Second, rounds(step{calls: []string{"click"}}, step{text: "Which?"})
	}, func(t *testing.T, r *rig) {
		r.say("Click whether so")
		r.settle()
		expect(t, "run", r.toolRuns)
		expect(t, "audible", r.audible(), "Which?")
	})
}

type brokenTranscriber struct{}

func (brokenTranscriber) Transcribe(context.Context, []int16) (engine.Transcript, error) {
	return engine.Transcript{}, errBroken
}

func TestABrokenDraftLeavesTheWordsToTheTranscriber(t *testing.T) {
	scenario(t, func(r *rig) { r.config.Local, r.config.Draft = brokenTranscriber{}, true }, func(t *testing.T, r *rig) {
		r.say("Why?")
		r.settle()
		expect(t, "audible", r.audible(), "Fine.")
	})
}

func TestHaltingSpeechIsNotPaidForManyTimesOver(t *testing.T) {
	scenario(t, hasTheUsualDelays, func(t *testing.T, r *rig) {
		for range 10 {
			r.utter("word", slices.Concat(utterance, synth.Silence(170*ms)))
		}
		r.settle()
		if spoken := 9 * time.Second; r.listened > 2*spoken || len(r.asked()) != 1 {
			t.Errorf("%v of speech cost %v of transcription and %d requests", spoken, r.listened, len(r.asked()))
		}
	})
}

func TestThePageIsFetchedDuringSpeechAndNotRemembered(t *testing.T) {
	scenario(t, func(r *rig) {
		hasTheUsualDelays(r)
		r.config.Glance = func(context.Context) string { time.Sleep(900 * ms); return "the page" }
	}, func(t *testing.T, r *rig) {
		r.utter("What is this?", synth.Voice(1930*ms, -26))
		r.settle()
		expectFirstAudio(t, r, (120+700+720+30+650)*ms)
		if err := r.Send("And this?"); err != nil {
			t.Fatal(err)
		}
		r.settle()
		var pages []string
		for _, req := range r.asked() {
			for _, m := range req.Messages {
				pages = append(pages, m.Page)
			}
		}
		expect(t, "pages", pages, "the page", "", "", "the page")
	})
}

func TestSpeechIsTrimmedAndPaced(t *testing.T) {
	scenario(t, func(r *rig) {
		r.config.Speed, r.speech = 2, slices.Concat(synth.Silence(800*ms), synth.Voice(2*time.Second, -20))
	}, func(t *testing.T, r *rig) {
		r.intoTheReply(100 * ms)
		if r.sounded() < 50*ms {
			t.Error("the reply began with silence")
		}
		if r.settle(); (r.sounded() - time.Second).Abs() > 100*ms {
			t.Errorf("two seconds of speech took %v at double speed", r.sounded())
		}
	})
}
