package live

import (
	"context"
	"slices"
	"time"

	"github.com/voiceagent/voiceagent/internal/prose"
	"github.com/voiceagent/voiceagent/voice"
)

// askingTime is how long the voice has to put a question.
const askingTime = 40 * time.Second

const useTheButtons = "To answer, press Approve or Deny."

// dispensable are the words of a question that the voice may leave out.
var dispensable = []string{"a", "about", "ahead", "an", "and", "go", "i", "is", "on", "or", "say", "the", "to"}

// A question is one of the program's, which the voice model is asked to put.
type question struct {
	voice.Question
	ctx     context.Context
	outcome chan outcome
	putBy   time.Time
	progress
}

// progress is how far a question has got on this call.
type progress struct {
	sent     bool
	sentAt   time.Time
	said     string    // the voice's finished turns since
	deadline time.Time // zero until it has been put
	doubted  bool      // an answer has been turned down
}

type outcome struct {
	words string
	err   error
}

// ask is [voice.Session.Ask]. The question counts as put only once the voice has
// been heard to say its words, and an answer only if it began after that, [session.clearOfSpeech].
func (s *session) ask(ctx context.Context, q voice.Question) (string, error) {
	asked := &question{Question: q, ctx: ctx, outcome: make(chan outcome, 1), putBy: time.Now().Add(askingTime)}
	if s.do(ctx, func() {
		s.closeQuestion("", voice.ErrUnanswered)
		s.question = asked
	}) {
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
	return "", voice.ErrEnded
}

func (s *session) closeQuestion(words string, err error) {
	if q := s.question; q != nil {
		s.question = nil
		q.outcome <- outcome{words, err}
	}
}

func (s *session) advanceQuestion() {
	switch q := s.question; {
	case q == nil:
	case q.ctx.Err() != nil:
		s.closeQuestion("", q.ctx.Err())
	case !q.deadline.IsZero():
		if t := s.hearing.turn; passed(q.deadline) && (t == nil || t.answers != q) {
			s.giveUpQuestion()
		}
	case passed(q.putBy):
		s.giveUpQuestion()
	case !q.sent && s.up():
		s.endSpeech() // what was said before is no part of it
		q.sent, q.sentAt, s.speech.last = true, time.Now(), ""
		s.tell("", aloud, questionLead+q.Text)
	case q.sent && !s.speech.sounding && s.speech.changedAt.After(q.sentAt) && q.isIn(q.said+" "+s.speech.text):
		q.deadline = time.Now().Add(q.Window)
	}
}

func (s *session) giveUpQuestion() {
	s.closeQuestion("", voice.ErrUnanswered)
	s.tell("", silently, clickOnlyNote)
}

// isIn keeps a voice model that names another recipient, or none, from getting a yes.
func (q *question) isIn(speech string) bool {
	said := prose.Words(speech)
	return !slices.ContainsFunc(prose.Words(q.Text), func(word string) bool {
		return !slices.Contains(said, word) && !slices.Contains(dispensable, word)
	})
}

// answer reports whether a turn was meant for the open question, and settles that if the turn counts.
func (s *session) answer(t *turn, words string) bool {
	q := s.question
	if q == nil || !q.IsAnswer(words) || t.answers != q && s.isStop(words) {
		return false
	}
	s.work.warrant = warrant{} // or the voice model could hand the answer over as a new task
	switch {
	case t.answers == q:
		s.hooks.Event(voice.Heard{Text: words, Answer: true})
		s.closeQuestion(words, nil)
		if s.isStop(words) {
			s.stopWork()
		}
	case q.doubted, q.deadline.IsZero() && s.speech.sounding:
	case q.deadline.IsZero():
		q.doubted = true
		s.tell("", aloud, sayLead+useTheButtons)
	default:
		q.doubted, q.deadline = true, time.Now().Add(replyTime+q.Window)
		s.tell("", aloud, sayLead+"I could not be sure that was you. Please answer again.")
	}
	return true
}
