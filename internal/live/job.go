package live

import (
	"context"
	"errors"
	"time"

	"github.com/voiceagent/voiceagent/internal/prose"
	"github.com/voiceagent/voiceagent/voice"
)

var errNoReading = errors.New("Reading aloud does not work on a GPT-Live call.")

// A job is a command that answers a turn in the voice model's place.
type job struct {
	cancel context.CancelFunc
}

func (s *session) startJob(r voice.Route, u voice.Utterance, onCall bool) {
	ctx, cancel := context.WithCancel(s.ctx)
	s.job, s.work.warrant = &job{cancel}, warrant{}
	s.speech.hush() // the voice model has heard the command too, and may answer it
	s.workers.Go(func() {
		defer cancel()
		err := r.Job(ctx, output{s, ctx})
		s.do(ctx, func() {
			switch s.job = nil; {
			case errors.Is(err, voice.ErrDeclined):
				s.toModel(u, r.Asked, onCall)
			case err != nil:
				s.hooks.Event(voice.Failed{Err: err})
			}
		})
	})
}

func (s *session) stopJob() {
	if s.job != nil {
		s.job.cancel()
		s.job = nil
	}
}

// perform runs a job that answers no turn, and waits until it has been heard.
func (s *session) perform(ctx context.Context, job voice.Job) error {
	out := output{s, ctx}
	if err := job(ctx, out); err != nil {
		return err
	}
	return out.Wait()
}

// An output is a job's voice on a call.
type output struct {
	session *session
	ctx     context.Context
}

func (o output) Say(text string) {
	s := o.session
	s.do(o.ctx, func() {
		s.hooks.Event(voice.Drafted{Text: text})
		s.tell("", aloud, sayLead+prose.Speakable(text))
	})
}

func (o output) Note(text string) {
	s := o.session
	s.do(o.ctx, func() {
		s.hooks.Event(voice.Drafted{Text: text})
		s.history.add(Turn{Text: text})
		s.tell("", silently, doneLead+text)
	})
}

func (o output) Cue(c voice.Cue) { o.session.cue(o.ctx, c) }

func (o output) Read(context.Context, []string, func(int) error) error { return errNoReading }

func (o output) Wait() error {
	s := o.session
	for busy := true; s.do(o.ctx, func() { busy = s.speech.audible() || time.Now().Before(s.speech.dueBy) }) && busy; {
		select {
		case <-time.After(tick):
		case <-o.ctx.Done():
		}
	}
	return o.ctx.Err()
}
