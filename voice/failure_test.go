package voice_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/voice"
)

var (
	errNoCredit = &engine.Error{Kind: engine.NoCredit, Message: "No credit."}
	errBroken   = &engine.Error{Kind: engine.Unavailable, Message: "It broke."}
)

func failOn(err error, calls ...int) func(int) error {
	return func(n int) error {
		if slices.Contains(calls, n) {
			return err
		}
		return nil
	}
}

func expectFailure(t *testing.T, r *rig, want error) {
	t.Helper()
	if failures := eventsOf[voice.Failed](r); len(failures) != 1 || !errors.Is(failures[0].Err, want) {
		t.Errorf("failures %v, want %v", failures, want)
	}
	if r.state() != voice.Listening {
		t.Errorf("the state is %s", r.state())
	}
}

func TestAFailedTranscriptionKeepsTheAudioForTheNextTurn(t *testing.T) {
	scenario(t, func(r *rig) { r.listenErr = failOn(errNoCredit, 0) }, func(t *testing.T, r *rig) {
		r.say("What time is it?")
		r.settle()
		expectFailure(t, r, errNoCredit)
		expect(t, "audible", r.audible(), "(cue)")
		r.say("Try again.")
		r.settle()
		expect(t, "history", r.lastHistory(), "user: What time is it? Try again.")
	})
}

func TestAudioThatKeepsFailingIsGivenUp(t *testing.T) {
	scenario(t, func(r *rig) { r.listenErr = failOn(errNoCredit, 0, 1, 2) }, func(t *testing.T, r *rig) {
		for _, text := range []string{"One.", "Two.", "Three."} {
			r.say(text)
			r.settle()
		}
		expect(t, "history", r.lastHistory(), "user: Two. Three.")
	})
}

func TestWordsThatWereTranscribedOutlastLaterFailures(t *testing.T) {
	scenario(t, nil, func(t *testing.T, r *rig) {
		for _, turn := range []struct{ text, deafTo string }{{"One.", "One."}, {"Two.", "Two."}, {"Three.", ""}} {
			r.mu.Lock()
			r.deafTo = turn.deafTo
			r.mu.Unlock()
			r.say(turn.text)
			r.settle()
		}
		expect(t, "history", r.lastHistory(), "user: One. Two. Three.")
	})
}

func TestAFailedModelKeepsTheQuestion(t *testing.T) {
	scenario(t, func(r *rig) { r.answer = rounds(step{err: errNoCredit}, step{text: "Noon."}) }, func(t *testing.T, r *rig) {
		r.say("What time is it?")
		r.settle()
		expectFailure(t, r, errNoCredit)
		expect(t, "audible", r.audible(), "(cue)")
		r.say("Try again.")
		r.settle()
		expect(t, "history", r.lastHistory(), "user: What time is it?\nTry again.")
	})
}

func TestAMissingModelIsExplainedAloud(t *testing.T) {
	missing := &engine.Error{Kind: engine.NotSetUp, Message: "No model.", Spoken: "Add a model."}
	scenario(t, func(r *rig) { r.answer = rounds(step{err: missing}) }, func(t *testing.T, r *rig) {
		r.say("Hello")
		r.settle()
		expectFailure(t, r, missing)
		expect(t, "audible", r.audible(), "(cue)", "Add a model.")
	})
}

func TestAStreamThatBreaksBeforeAnyoneHeardItIsAskedForAgain(t *testing.T) {
	scenario(t, func(r *rig) {
		r.answer = rounds(step{text: "The wrong one. And", err: errBroken}, step{text: "The right one."})
	}, func(t *testing.T, r *rig) {
		r.say("Hello")
		r.settle()
		expect(t, "audible", r.audible(), "The right one.")
		if failures := eventsOf[voice.Failed](r); len(failures) > 0 {
			t.Errorf("failures %v", failures)
		}
	})
}

func TestAStreamThatBreaksAfterItWasHeardIsNotRepeated(t *testing.T) {
	scenario(t, func(r *rig) {
		r.answer = rounds(step{text: "This is heard. And then it goes on and on and on and on and on and on and on and", err: errBroken})
	}, func(t *testing.T, r *rig) {
		r.say("Hello")
		r.settle()
		expectFailure(t, r, errBroken)
		expect(t, "audible", r.audible(), "This is heard.", "(cue)")
	})
}

func TestAFailedVoiceLeavesTheReplyOnScreen(t *testing.T) {
	scenario(t, func(r *rig) { r.answer, r.sayErr = says(threeSentences), failOn(errNoCredit, 1) }, func(t *testing.T, r *rig) {
		r.say("Tell me")
		r.settle()
		expectFailure(t, r, errNoCredit)
		expect(t, "audible", r.audible(), "First comes this.", "(cue)")
		if said := eventsOf[voice.Said](r); len(said) != 1 || said[0].Text != threeSentences || said[0].Heard != "First comes this." {
			t.Errorf("said %v", said)
		}
	})
}

func TestAFailureOfAnAbandonedReplyIsNotReported(t *testing.T) {
	scenario(t, func(r *rig) { r.answer = rounds(step{err: errNoCredit}, step{text: "Fine."}) }, func(t *testing.T, r *rig) {
		r.say("Hello")
		r.await(func() bool { return len(r.asked()) > 0 })
		r.say("there")
		r.settle()
		expect(t, "audible", r.audible(), "Fine.")
	})
}
