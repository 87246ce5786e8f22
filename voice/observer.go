package voice

import (
	"context"
	"time"

	"github.com/voiceagent/voiceagent/engine"
)

// An observer passes the model's work to the session's goroutine.
type observer struct {
	session *Session
	reply   *reply
}

func (o observer) Write(text string) {
	s, r := o.session, o.reply
	s.post(r.ctx, func() {
		if r.script.written == 0 {
			r.timing.FirstText = time.Since(s.turn.endedAt)
		}
		r.script.write(text)
	})
}

func (o observer) Append(m engine.Message) {
	s, r := o.session, o.reply
	s.post(r.ctx, func() {
		r.script.append(m)
		if r.running {
			r.running = false
			s.emit(ToolFinished{})
		}
	})
}

// Permit holds a call until the turn is certain.
func (o observer) Permit(ctx context.Context, call engine.Call) error {
	s, r := o.session, o.reply
	select {
	case <-r.certain:
	case <-ctx.Done():
		return ctx.Err()
	}
	s.post(r.ctx, func() {
		r.running, r.script.acted = true, true
		s.emit(ToolStarted{call.Name})
	})
	return ctx.Err()
}
