package voice

import (
	"context"
	"errors"
	"time"

	"github.com/voiceagent/voiceagent/engine"
)

// A reply is the job of answering one turn. Its context identifies it: what
// its workers post is dropped once that is cancelled.
type reply struct {
	ctx    context.Context
	cancel context.CancelFunc

	aside     bool // it only carries a question, and answers no turn
	committed bool
	certain   chan struct{} // closed when committed, for the workers

	question  string // set once the model has been asked
	script    script
	finished  bool  // nothing more will be added to the script
	failure   error // the first, reported when it is finished and committed
	reported  bool
	retried   bool
	running   bool // a tool is
	voiceless bool // speech has failed

	shown  int // bytes of the script's text in the last Drafted event
	timing Timing
}

func newReply(ctx context.Context) *reply {
	ctx, cancel := context.WithCancel(ctx)
	return &reply{ctx: ctx, cancel: cancel, certain: make(chan struct{})}
}

// startReply begins to answer the turn so far. The reply is held until commit.
func (s *Session) startReply() {
	s.reply = newReply(s.ctx)
	for _, p := range s.turn.parts {
		if p.err != nil {
			s.transcribe(p)
		}
	}
}

// commit makes the turn certain, and so lets its reply be heard and act.
func (s *Session) commit(m move) {
	s.reply.commit()
	s.floor.passIfAllowed(m)
}

func (r *reply) commit() {
	r.committed = true
	close(r.certain)
}

// advance takes the reply as far as it can go now. It runs after every event.
func (s *Session) advance() {
	s.advanceQuestion()
	r := s.reply
	if r == nil || s.answer != nil {
		return
	}
	if r.question == "" && !r.finished {
		s.ask(r)
	}
	if r.committed {
		s.show(r)
	}
	s.synthesize(r)
	if !r.committed {
		return
	}
	s.play(r)
	s.advanceQuestion()
	if r.finished && r.script.sent() && !s.player.sounding() {
		s.settle(r.failure == nil || s.player.device == nil)
		s.floor.passIfAllowed(replyEnds)
	}
}

// ask sets the model to work once the turn's words are known.
func (s *Session) ask(r *reply) {
	words, known, err := s.turn.words()
	if err != nil || known && words == "" {
		r.failure, r.finished = err, true
	}
	if r.finished || !known {
		return
	}
	r.question, r.timing.Transcript = words, time.Since(s.turn.endedAt)
	loop, history := s.settings.Loop, withQuestion(s.history, words)
	s.workers.Go(func() {
		err := loop.Run(r.ctx, history, observer{s, r})
		s.post(r.ctx, func() { s.finish(r, err) })
	})
}

// finish takes the end of the model's work.
func (s *Session) finish(r *reply, err error) {
	// A stream that broke off is asked for again, if nobody could tell.
	failure, _ := errors.AsType[*engine.Error](err)
	if failure != nil && failure.Kind.Transient() && !r.retried && r.script.drafting() && r.script.unnoticed() {
		r.cancel()
		s.startReply()
		s.reply.retried = true
		if r.committed {
			s.reply.commit()
		}
		return
	}
	r.script.breakOff()
	r.finished = true
	r.fail(err)
}

func (r *reply) fail(err error) {
	if r.failure == nil {
		r.failure = err
	}
}

// show tells the views what a committed reply has come to.
func (s *Session) show(r *reply) {
	if r.question != "" {
		if fresh := s.turn.unreported(); fresh != "" {
			s.emit(Heard{Text: fresh, Turn: r.question})
		}
		s.floor.passIfAllowed(wordsKnown)
	}
	if r.script.written != r.shown {
		r.shown = r.script.written
		s.emit(Drafted{r.script.text()})
	}
	if r.finished && r.failure != nil && !r.reported {
		r.reported = true
		s.emit(Failed{r.failure})
		r.script.addAlert(r.failure)
	}
}

// interrupt cancels the reply, if there is one, and silences it.
func (s *Session) interrupt() {
	s.closeQuestion("", ErrUnanswered)
	if s.reply != nil {
		s.settle(false)
		s.player.flush()
	}
}

// settle ends the reply, and moves it into the history: whole, or as far as it was played.
func (s *Session) settle(whole bool) {
	r := s.reply
	s.reply = nil
	r.cancel()
	if r.running {
		s.emit(ToolFinished{})
	}
	if !r.committed {
		return
	}
	messages := r.script.record(s.player.played, whole, r.running)
	if r.shown > 0 {
		s.emit(Said{Text: r.script.text(), Heard: assistantText(messages)})
	}
	switch {
	case r.aside:
	case r.question == "" && r.reported:
		s.turn.keepForRetry()
	case len(messages) > 0, whole, r.reported:
		s.history = remember(s.history, r.question, messages)
		s.turn.drop()
	}
}
