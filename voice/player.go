package voice

import (
	"errors"
	"fmt"
	"slices"
)

const (
	// maxQueued keeps a flush from waiting behind much audio, and still rides out a busy machine.
	maxQueued = SpeakerRate * 3 / 2

	// minRefill keeps the pieces that top the queue up from being tiny.
	minRefill = SpeakerRate / 10

	// maxStalledChecks is how many checks in a row may find queued audio not playing.
	maxStalledChecks = 8
)

var errSpeakerStalled = errors.New("The speaker stopped playing. Check the sound device, then start again.")

// A player feeds the device and knows how far it has played. Positions count
// samples since the device opened.
type player struct {
	device Device
	err    error // ends the session

	sent, played  int64
	stalledChecks int
	levels        []blockLevel // of the speech around and after the playhead
	reflex        reflex       // as the device last had it
}

type blockLevel struct {
	end      int64
	decibels float64
}

// A sound is what the speaker is doing.
type sound struct {
	playing bool
	level   float64 // of its speech, in dBFS
}

// sound looks a little past the playhead, which is reported late.
func (p *player) sound() sound {
	s := sound{p.sounding(), silentLevel}
	p.levels = slices.DeleteFunc(p.levels, func(l blockLevel) bool { return l.end <= p.played })
	for _, l := range p.levels {
		if l.end <= p.played+minRefill {
			s.level = max(s.level, l.decibels)
		}
	}
	return s
}

func (p *player) sounding() bool { return p.played < p.sent }

// room returns how many samples the device should be given now.
func (p *player) room() int {
	if room := maxQueued - int(p.sent-p.played); room >= minRefill {
		return room
	}
	return 0
}

func (p *player) play(samples []int16, speech bool) {
	for piece := range slices.Chunk(samples, block) {
		if p.sent += int64(len(piece)); speech {
			p.levels = append(p.levels, blockLevel{p.sent, levelOf(piece)})
		}
	}
	p.fail(p.device.Play(samples))
}

func (p *player) flush() {
	if p.sounding() {
		p.reached(p.sent)
		p.fail(p.device.Flush())
	}
}

// setReflex tells a device that has one. A slight fall is not worth a message.
func (p *player) setReflex(r reflex) {
	if ducker, ok := p.device.(Ducker); ok && !p.reflex.covers(r) {
		p.reflex = r
		p.fail(ducker.DuckAbove(r.noise, r.echo))
	}
}

// reached ignores a position from before the last flush.
func (p *player) reached(position int64) {
	if position > p.played {
		p.played, p.stalledChecks = min(position, p.sent), 0
	}
}

func (p *player) check() {
	if !p.sounding() {
		return
	}
	if p.stalledChecks++; p.stalledChecks >= maxStalledChecks {
		p.err = errSpeakerStalled
	}
}

func (p *player) fail(err error) {
	if err != nil && p.err == nil {
		p.err = fmt.Errorf("The speaker failed: %w", err)
	}
}
