package voice_test

import (
	"cmp"
	"context"
	"strings"
	"testing"
	"time"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/internal/synth"
	"github.com/voiceagent/voiceagent/voice"
)

// mishearing is a local transcriber that gets some words wrong.
type mishearing struct {
	local
	slips *strings.Replacer
}

func (m mishearing) Transcribe(ctx context.Context, samples []int16) (engine.Transcript, error) {
	transcript, err := m.local.Transcribe(ctx, samples)
	transcript.Text = m.slips.Replace(transcript.Text)
	return transcript, err
}

func misdrafts(said, heard string) func(*rig) {
	return func(r *rig) {
		drafts(r)
		r.config.Local = mishearing{local{r}, strings.NewReplacer(said, heard)}
	}
}

func TestACommandMisdraftedAsOneThatDeclinesIsStillCarriedOut(t *testing.T) {
	routedScenario(t, misdrafts("Scroll", "Decline"), func(t *testing.T, r *rig, commands *router) {
		r.say("Scroll")
		r.settle()
		if expect(t, "done", commands.did(), "Scroll"); len(r.asked()) > 0 {
			t.Fatalf("the model was asked %q", r.lastHistory())
		}
		r.say("Why?")
		r.settle()
		expect(t, "history", r.lastHistory(), "user: Scroll", "assistant: Scrolled.", "user: Why?")
	})
}

func TestAMisdraftedAnswerStillAnswers(t *testing.T) {
	scenario(t, func(r *rig) { misdrafts("Yes", "Jess")(r); asksFirst(r) }, func(t *testing.T, r *rig) {
		r.awaitQuestion()
		r.say("Yes send")
		r.settle()
		expect(t, "history", r.lastHistory(), "user: Send it", "assistant: [ask]", "tool: answered Yes send")
	})
}

func TestTheDraftOfAFailedTranscriptionJoinsOnlyATurnAndOnlyIfItWasOne(t *testing.T) {
	for said, want := range map[string]string{"Where is it?": "user: Where is it? Why?", "Dictate: my secret": "user: Why?"} {
		routedScenario(t, func(r *rig) { drafts(r); r.deafTo = said }, func(t *testing.T, r *rig, _ *router) {
			r.say(said)
			r.settle()
			before := len(r.asked())
			r.utter("", synth.Voice(300*ms, -20))
			time.Sleep(5 * time.Second)
			if len(r.asked()) > before {
				t.Errorf("a cough asked the model %q", r.lastHistory())
			}
			r.say("Why?")
			r.settle()
			expect(t, "history", r.lastHistory(), want)
		})
	}
}

// suggestible is a local transcriber that finds a word in any sound.
type suggestible struct{ local }

func (s suggestible) Transcribe(ctx context.Context, samples []int16) (engine.Transcript, error) {
	transcript, err := s.local.Transcribe(ctx, samples)
	return engine.Transcript{Text: cmp.Or(transcript.Text, "Come.")}, err
}

func TestADraftOfAFewWordsCancelsAReplyOnlyIfTheyWereSaid(t *testing.T) {
	for said, cancels := range map[string]bool{"": false, "Not that": true} {
		scenario(t, func(r *rig) { talksAtLength(r); drafts(r); r.config.Local = suggestible{local{r}} }, func(t *testing.T, r *rig) {
			r.intoTheReply(time.Second)
			r.utter(said, synth.Voice(300*ms, -20))
			r.settle()
			if first := eventsOf[voice.Said](r)[0]; (first.Heard != threeSentences) != cancels {
				t.Errorf("with %q said over it, the reply was heard as far as %q", said, first.Heard)
			}
		})
	}
}
