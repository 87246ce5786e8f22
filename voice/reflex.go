package voice

import (
	"math"
	"time"
)

// In decibels.
const (
	stirMargin = 6.0
	stirDecay  = 1.0 // each second

	reflexSlack = 2.0
)

// A reflex holds the levels at which a [Ducker] turns the speaker down, before
// a sound is known to be a voice. The zero reflex is off.
type reflex struct{ noise, echo float64 }

// covers reports whether r is at least as strict as wanted, and not by much.
func (r reflex) covers(wanted reflex) bool {
	noise, echo := r.noise-wanted.noise, r.echo-wanted.echo
	return min(noise, echo) >= 0 && max(noise, echo) <= reflexSlack
}

// stirs are the sounds at the microphone that were not speech. The reflex stays
// above the recent ones, so that clatter does not make a reply pump.
type stirs struct {
	measured holdback
	peak     float64
}

// noteStir takes the microphone's level. What leaks from a new canceller says nothing of later.
func (e *ear) noteStir(level float64, length time.Duration, userSpeaks bool) {
	if e.converging() && e.tail > 0 {
		level = silentLevel
	}
	s := &e.stirs
	s.peak = max(silentLevel, s.peak-stirDecay*length.Seconds(), s.measured.pass(level, length, userSpeaks))
}

// reflex returns the levels for now, while the speaker sounds.
func (e *ear) reflex() reflex {
	if e.converging() {
		return reflex{}
	}
	_, threshold := e.detector.Level()
	return reflex{math.Round(min(0, max(threshold, e.stirs.peak+stirMargin))), math.Round(e.echo.leak())}
}
