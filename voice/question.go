package voice

import (
	"context"
	"errors"
	"time"

	"github.com/voiceagent/voiceagent/vad"
)

// ErrUnanswered is returned by [Session.Ask] when the question could not be
// spoken, its window passed, or the user spoke of something else.
var ErrUnanswered = errors.New("the question got no spoken answer")

// A Question is something that the program itself, not the model, asks aloud.
type Question struct {
	Text string

	// Window is how soon after the question's end an answer must begin.
	Window time.Duration

	// IsAnswer tells an answer from a new turn. It must not block.
	IsAnswer func(words string) bool

	// Expect lists likely answers, for the transcriber.
	Expect []string
}

// Ask speaks a question, after whatever is being said, and returns the words
// that answer it. Those interrupt no reply and never reach the model; any
// others are an ordinary turn. The microphone is ignored while the question
// sounds, so that its echo can never be its answer.
func (s *Session) Ask(ctx context.Context, q Question) (words string, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	asked := &question{Question: q, ctx: ctx, outcome: make(chan outcome, 1)}
	if s.post(ctx, func() { s.openQuestion(asked) }) {
		select {
		case o := <-asked.outcome:
			return o.words, o.err
		case <-ctx.Done():
		case <-s.ended:
		}
	}
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	return "", ErrEnded
}

type question struct {
	Question
	ctx     context.Context
	outcome chan outcome

	clause   *clause
	deadline time.Time // zero until it has been played to its end
}

type outcome struct {
	words string
	err   error
}

// An answer is an utterance that began in a question's window. Until its words
// are known it may also be a new turn, so the reply is held.
type answer struct {
	turn
	to    *question
	ended bool
}

func (s *Session) openQuestion(q *question) {
	s.closeQuestion("", ErrUnanswered)
	s.question = q
	userHasFloor := s.floor.is(Capturing) || s.floor.is(Transcribing)
	if s.player.device == nil || userHasFloor {
		s.closeQuestion("", ErrUnanswered)
		return
	}
	if s.reply == nil {
		s.reply = newReply(s.ctx)
		s.reply.aside, s.reply.finished = true, true
		s.reply.commit()
	}
	q.clause = &clause{message: noMessage, text: q.Text}
	s.reply.script.clauses = append(s.reply.script.clauses, q.clause)
}

// closeQuestion ends the question, if there is one, and silences it.
func (s *Session) closeQuestion(words string, err error) {
	q := s.question
	if q == nil {
		return
	}
	if s.questionSounding() {
		s.player.flush()
	}
	if q.clause != nil {
		q.clause.skipped, q.clause.unsent = true, nil
	}
	s.question = nil
	q.outcome <- outcome{words, err}
}

func (s *Session) questionSounding() bool {
	q := s.question
	return q != nil && q.clause != nil && q.deadline.IsZero() && q.clause.sent > 0 && s.player.played >= q.clause.start
}

// advanceQuestion opens and closes the window, and routes an answer once its words are known.
func (s *Session) advanceQuestion() {
	if a := s.answer; a != nil && a.ended {
		s.route(a)
	}
	switch q := s.question; {
	case q == nil:
	case q.ctx.Err() != nil:
		s.closeQuestion("", q.ctx.Err())
	case !q.deadline.IsZero():
		if s.answer == nil && time.Now().After(q.deadline) {
			s.closeQuestion("", ErrUnanswered)
		}
	case s.reply == nil || s.reply.voiceless: // half a question gets no answer
		s.closeQuestion("", ErrUnanswered)
	case q.clause.playedBy(s.player.played):
		q.deadline = time.Now().Add(q.Window)
	}
}

// followAnswer takes an event if its utterance began in a question's window.
func (s *Session) followAnswer(e vad.Event) bool {
	if q := s.question; e.Kind == vad.Onset && s.answer == nil && q != nil && !q.deadline.IsZero() && !s.player.sounding() {
		s.answer = &answer{to: q}
	}
	a := s.answer
	if a == nil {
		return false
	}
	switch e.Kind {
	case vad.Onset:
		a.ended = false
		s.floor.pass(userSpeaks)
	case vad.Split, vad.Pause:
		s.addSpeech(&a.turn, e)
	case vad.Resume:
		a.dropLast()
	case vad.End, vad.Discard:
		a.ended = true
		s.floor.pass(turnEnds)
	}
	return true
}

func (s *Session) route(a *answer) {
	words, known, err := a.words()
	switch {
	case err == nil && !known:
		return
	case err == nil && words != "" && !a.to.IsAnswer(words):
		s.takeAnswerAsTurn()
		s.startReply()
		s.commit(turnEnds)
		return
	case err != nil: // the question stays open for another try
		s.emit(Failed{err})
	case words != "":
		s.emit(Heard{Text: words, Turn: words, Answer: true})
		if s.question == a.to {
			s.closeQuestion(words, nil)
		}
	}
	a.drop()
	s.answer = nil
	if s.reply == nil {
		s.floor.pass(replyEnds)
	} else {
		s.floor.pass(wordsKnown)
	}
}

// takeAnswerAsTurn makes the utterance a barge-in after all.
func (s *Session) takeAnswerAsTurn() {
	a := s.answer
	s.answer = nil
	s.interrupt()
	s.turn.parts, s.turn.endedAt = append(s.turn.parts, a.parts...), a.endedAt
}
