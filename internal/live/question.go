package live

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/voiceagent/voiceagent/internal/prose"
	"github.com/voiceagent/voiceagent/voice"
)

const (
	// askingTime is how long the voice has to put a question.
	askingTime = 40 * time.Second

	// maxSetbacks is how often an answer that cannot count leads to another try.
	maxSetbacks = 2
)

// dispensable are the words that the voice may leave out of a question. They
// frame it, or say how to answer, and name no action, recipient or amount.
var dispensable = strings.Fields(`a about action ahead an and go hear i is it need no on or say that the this to too yes`)

// A question is one of the program's, which the voice model is asked to put.
type question struct {
	voice.Question
	ctx      context.Context
	outcome  chan outcome
	putBy    time.Time
	setbacks int
	progress
}

// progress is how far a question has got on this call.
type progress struct {
	sent     bool
	sentAt   time.Time // of the question, or of the request to answer again
	said     string    // the voice's finished turns since
	cutOff   bool      // some of their sound was dropped
	deadline time.Time // zero until it has been put
	doubted  bool      // an answer has been turned down since
}

func (p progress) isPut() bool { return !p.deadline.IsZero() }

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
	case q.isPut():
		if t := s.hearing.turn; passed(q.deadline) && (t == nil || t.answers != q) {
			s.closeQuestion("", voice.ErrUnanswered)
			s.give("", silently, clickOnlyNote)
		}
	case passed(q.putBy):
		s.leaveToButtons()
	case !q.sent && s.up():
		s.prompt(q, questionLead+q.Text)
	case s.hasVoiced(q) && !q.cutOff && q.isIn(q.said+" "+s.speech.text):
		q.deadline = time.Now().Add(q.Window)
	}
}

// prompt has the voice speak for a question. What it said before is no part of that.
func (s *session) prompt(q *question, text string) {
	s.endSpeech()
	q.sent, q.sentAt, q.said, q.cutOff, s.speech.last = true, time.Now(), "", false, ""
	s.give("", aloud, text)
}

// hasVoiced reports whether the voice has spoken since it was last prompted, and has fallen silent.
func (s *session) hasVoiced(q *question) bool {
	return q.sent && !s.speech.sounding && s.speech.changedAt.After(q.sentAt)
}

func (s *session) leaveToButtons() {
	s.closeQuestion("", voice.ErrUnanswered)
	s.give("", aloud, sayLead+useTheButtons)
}

// isIn keeps a voice model that names another recipient, or none, from getting
// a yes. The parts of an address or an amount must come together and in order.
func (q *question) isIn(speech string) bool {
	said := spelled(speech)
	for field := range strings.FieldsSeq(q.Text) {
		if term := spelled(field); !slices.Contains(dispensable, strings.TrimSpace(term)) && term != "  " && !strings.Contains(said, term) {
			return false
		}
	}
	return true
}

// spelled gives "ada@example.com" and "Ada at example dot com" alike, with a space around each word.
func spelled(text string) string {
	words := slices.DeleteFunc(prose.Words(text), func(word string) bool { return word == "at" || word == "dot" })
	return " " + strings.Join(words, " ") + " "
}

// answer reports whether a turn was meant for the open question, and settles that if the turn counts.
func (s *session) answer(t *turn, words string) bool {
	q := s.question
	if q == nil || !q.IsAnswer(words) || t.answers != q && s.isStop(words) {
		return false
	}
	s.work.warrant = warrant{} // or the voice model could hand the answer over as a new task
	switch {
	case t.answers == q && (!t.untimed || !shareWord(words, q.said+" "+s.speech.text)):
		s.hooks.Event(voice.Heard{Text: words, Answer: true})
		s.closeQuestion(words, nil)
		if s.isStop(words) {
			s.stopWork()
		}
	case !s.hasVoiced(q): // the voice has more to say
	case q.setbacks == maxSetbacks:
		s.leaveToButtons()
	case q.isPut():
		q.setbacks++
		q.doubted, q.deadline = true, time.Now().Add(replyTime+q.Window)
		s.prompt(q, sayLead+answerAgain)
	default:
		q.setbacks++
		q.putBy = time.Now().Add(askingTime)
		s.prompt(q, againLead+q.Text)
	}
	return true
}

func shareWord(a, b string) bool {
	others := prose.Words(b)
	return slices.ContainsFunc(prose.Words(a), func(word string) bool { return slices.Contains(others, word) })
}
