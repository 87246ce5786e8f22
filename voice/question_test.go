package voice_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/internal/synth"
	"github.com/voiceagent/voiceagent/voice"
)

func isYesOrNo(words string) bool { return strings.HasPrefix(words, "Yes") || words == "No" }

func asksFirst(r *rig) {
	r.clauseLength, r.answer = 2*time.Second, rounds(step{calls: []string{"ask"}}, step{text: "Done."})
}

// awaitQuestion returns when a tool's question has been played to its end.
func (r *rig) awaitQuestion() {
	r.say("Send it")
	r.awaitState(voice.Speaking)
	r.awaitState(voice.Thinking)
}

var unanswered = "tool: Error: " + voice.ErrUnanswered.Error()

func TestAnAnswerIsNotABargeIn(t *testing.T) {
	scenario(t, asksFirst, func(t *testing.T, r *rig) {
		r.awaitQuestion()
		r.utter("", synth.Voice(300*ms, -20)) // a sound without words leaves the question open
		time.Sleep(2 * time.Second)
		r.say("Yes")
		time.Sleep(400 * ms)
		r.say("send")
		r.settle()
		expect(t, "history", r.lastHistory(), "user: Send it", "assistant: [ask]", "tool: answered Yes send")
		expect(t, "audible", r.audible(), "Really?", "(gap)", "Done.")
		if r.state() != voice.Listening {
			t.Errorf("the state is %s", r.state())
		}
	})
}

func TestOtherWordsAreATurnThatEndsTheTask(t *testing.T) {
	scenario(t, asksFirst, func(t *testing.T, r *rig) {
		r.awaitQuestion()
		r.say("What time is it?")
		r.settle()
		expect(t, "history", r.lastHistory(), "user: Send it", "assistant: [ask]", "tool: "+engine.ResultInterrupted, "user: What time is it?")
	})
}

func TestNothingHeardDuringTheQuestionAnswersIt(t *testing.T) {
	scenario(t, asksFirst, func(t *testing.T, r *rig) {
		r.say("Send it")
		r.awaitState(voice.Speaking)
		r.say("Yes, the echo")
		time.Sleep(20 * time.Second)
		expect(t, "history", r.lastHistory(), "user: Send it", "assistant: [ask]", unanswered)
	})
}

func TestALateYesIsOnlyATurn(t *testing.T) {
	scenario(t, asksFirst, func(t *testing.T, r *rig) {
		r.awaitQuestion()
		r.settle()
		r.say("Yes")
		r.settle()
		expect(t, "history", r.lastHistory(), "user: Send it", "assistant: [ask]", unanswered, "assistant: Done.", "user: Yes")
	})
}

func TestAQuestionThatCouldNotBeSpokenTakesNoAnswer(t *testing.T) {
	scenario(t, func(r *rig) { asksFirst(r); r.sayErr = failOn(errBroken, 0) }, func(t *testing.T, r *rig) {
		r.say("Send it")
		time.Sleep(2 * time.Second)
		expect(t, "history", r.lastHistory(), "user: Send it", "assistant: [ask]", unanswered)
	})
}

func TestAQuestionOutsideAnyReply(t *testing.T) {
	question := voice.Question{Text: "Really?", Window: 5 * time.Second, IsAnswer: isYesOrNo}
	scenario(t, nil, func(t *testing.T, r *rig) {
		time.AfterFunc(2*time.Second, func() { r.utter("No", utterance) })
		if words, err := r.Ask(t.Context(), question); words != "No" || err != nil {
			t.Errorf("got %q, %v", words, err)
		}
		r.settle()
		expect(t, "states", r.states(), "listening", "speaking", "listening", "capturing", "transcribing", "listening")

		// One that is withdrawn falls silent.
		ctx, cancel := context.WithTimeout(t.Context(), 400*ms)
		defer cancel()
		if _, err := r.Ask(ctx, question); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v", err)
		}
		time.Sleep(2 * tick)
		if r.state() != voice.Listening || len(r.asked()) > 0 {
			t.Errorf("the state is %s, and the model was asked %v", r.state(), r.asked())
		}
	})
}
