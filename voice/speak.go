package voice

import (
	"context"
	"sync"
	"time"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/internal/audio"
)

const (
	// Clauses are synthesized ahead, so that there are no gaps, but not far: an
	// interruption wastes what was paid for.
	maxRequests = 3
	maxAhead    = 6 * SpeakerRate

	// headStart lets a clause take a local voice's processor before the next one does.
	headStart = 100 * time.Millisecond

	// minStart is the audio held back before the speaker starts, against jitter.
	minStart = SpeakerRate / 10

	// maxClauseAudio is far over what any clause takes to say.
	maxClauseAudio = 120 * SpeakerRate
)

var errEndlessSpeech = &engine.Error{Kind: engine.Refused, Message: "The voice sent minutes of audio for one sentence. Try another speech model."}

// synthesize requests the clauses that will soon be needed.
func (s *Session) synthesize(r *reply) {
	if s.player.device == nil {
		r.script.next = len(r.script.clauses)
		return
	}
	requests, ahead := 0, int(s.player.sent-s.player.played)
	var previous chan struct{}
	for _, c := range r.script.clauses[r.script.next:] {
		if !c.requested && !c.skipped {
			if requests == maxRequests || ahead >= maxAhead {
				return
			}
			s.request(r, c, previous)
		}
		if !c.complete {
			requests++
		}
		ahead, previous = ahead+len(c.unsent), c.underway
	}
}

func (s *Session) request(r *reply, c *clause, previous <-chan struct{}) {
	c.requested = true
	if r.voiceless {
		c.complete = true
		return
	}
	c.underway = make(chan struct{})
	speaker := s.settings.Speaker
	s.workers.Go(func() {
		underway := sync.OnceFunc(func() { close(c.underway) })
		defer underway()
		if previous != nil {
			<-previous
		}
		defer time.AfterFunc(headStart, underway).Stop()

		err := speak(r.ctx, speaker, c.text, func(samples []int16) {
			underway()
			s.post(r.ctx, func() { c.unsent = append(c.unsent, samples...) })
		})
		s.post(r.ctx, func() {
			c.complete = true
			if err != nil {
				r.loseVoice(c, err)
			}
		})
	})
}

// speak delivers the audio of text at the speaker's rate.
func speak(ctx context.Context, speaker engine.Speaker, text string, deliver func([]int16)) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	var resampler *audio.Resampler
	total := 0
	err := speaker.Speak(ctx, text, func(a engine.Audio) error {
		if resampler == nil {
			resampler = audio.NewResampler(a.Rate, SpeakerRate)
		}
		samples := resampler.Write(a.Samples)
		if total += len(samples); total > maxClauseAudio {
			return errEndlessSpeech
		}
		deliver(samples)
		return ctx.Err()
	})
	if err == nil && resampler != nil {
		deliver(resampler.Flush())
	}
	return err
}

// loseVoice lets the reply finish on the screen. Nothing after the failed
// clause is spoken, since a reply with a hole in it would mislead.
func (r *reply) loseVoice(failed *clause, err error) {
	r.voiceless = true
	r.fail(err)
	after := false
	for _, c := range r.script.clauses {
		c.skipped = c.skipped || after && c.text != ""
		after = after || c == failed
	}
}

// play hands the speaker what is ready, in order.
func (s *Session) play(r *reply) {
	for !r.script.sent() {
		c := r.script.clauses[r.script.next]
		if !c.skipped {
			s.feed(r, c)
			if !c.complete || len(c.unsent) > 0 {
				return
			}
		}
		r.script.next++
	}
	if r.running && !s.player.sounding() {
		s.floor.passIfAllowed(toolRuns)
	}
}

func (s *Session) feed(r *reply, c *clause) {
	n := min(len(c.unsent), s.player.room())
	if n == 0 || !s.player.sounding() && !c.complete && n < minStart {
		return
	}
	if c.sent == 0 {
		c.start = s.player.sent
	}
	s.player.play(c.unsent[:n:n])
	c.sent += n
	if c.unsent = c.unsent[n:]; len(c.unsent) == 0 {
		c.unsent = nil // lets the audio be collected
	}

	if c.text != "" {
		s.floor.passIfAllowed(audioStarts)
	}
	if c.message != noMessage && r.timing.FirstAudio == 0 {
		r.timing.FirstAudio = max(time.Nanosecond, time.Since(s.turn.endedAt))
		s.emit(r.timing)
	}
}
