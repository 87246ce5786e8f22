package voice

import (
	"slices"
	"time"
)

// longSilence is how long tools may work before the user is told what is happening.
const longSilence = 2 * time.Second

// progress is what a reply has said of its tools.
type progress struct {
	quietSince time.Time
	told       []string
	last       *clause
}

// reportProgress says each kind of thing once, and never ahead of a real answer that is ready.
func (s *Session) reportProgress(r *reply, acting bool) {
	p := &r.progress
	if p.last != nil && p.last.sent == 0 && (p.last != r.script.clauses[len(r.script.clauses)-1] || r.finished) {
		p.last.skipped, p.last = true, nil
	}
	if !acting || !r.script.acted || s.question != nil || !r.script.sent() || s.player.sounding() || p.quietSince.IsZero() {
		p.quietSince = time.Now()
	}
	if r.tool == "" || s.settings.Progress == nil || time.Since(p.quietSince) < longSilence {
		return
	}
	if text := s.settings.Progress(r.tool); text != "" && !slices.Contains(p.told, text) {
		p.told, p.last = append(p.told, text), r.script.addSpeech(text)
		p.last.fixed = true
	}
}
