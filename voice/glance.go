package voice

import (
	"context"
	"time"
)

const (
	// A command is over before these, and does not have to share the page with a glance.
	glanceAfterSpeech  = time.Second
	glanceAfterSilence = 500 * time.Millisecond

	// maxGlance is the longest that the model waits for the page.
	maxGlance = time.Second
)

// A glance is the page being fetched for a turn.
type glance struct {
	done chan struct{}
	page string
}

// glanceIfDue fetches the page while the user speaks, unless it is being changed or dictated into.
func (s *Session) glanceIfDue(u *utterance) {
	changing := s.reply != nil && (s.reply.tool != "" || s.reply.job && !s.reply.finished)
	due := u.speaking && time.Since(u.began) >= glanceAfterSpeech || !u.closed && s.silentFor(u, glanceAfterSilence)
	if due && u.glance == nil && !u.aloof && u.answers == nil && !changing && !s.private {
		u.glance = s.startGlance()
	}
}

func (s *Session) startGlance() *glance {
	look := s.settings.Glance
	if look == nil {
		return nil
	}
	g := &glance{done: make(chan struct{})}
	s.workers.Go(func() {
		defer close(g.done)
		g.page = look(s.ctx)
	})
	return g
}

// await returns the page, or "" if there is none in time.
func (g *glance) await(ctx context.Context) string {
	if g == nil {
		return ""
	}
	select {
	case <-g.done:
		return g.page
	case <-time.After(maxGlance):
	case <-ctx.Done():
	}
	return ""
}
