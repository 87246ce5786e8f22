package livetest

import (
	"context"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strings"
	"time"

	"github.com/pion/webrtc/v4"
	"github.com/pion/webrtc/v4/pkg/media"

	"github.com/voiceagent/voiceagent/internal/audio"
)

// Pitch is that of the voice, in hertz.
const Pitch = 600

const (
	rate          = 8000
	frame         = 20 * time.Millisecond
	framesPerWord = 5

	loud     = 500 // a sample's size
	turnFrom = 100 * time.Millisecond
	turnGap  = 600 * time.Millisecond
)

// An ear follows the caller's turn.
type ear struct {
	start        int64
	sound, quiet time.Duration
	open         bool
	words        string
}

func (c *Call) listen(track *webrtc.TrackRemote) {
	for {
		packet, _, err := track.ReadRTP()
		if err != nil {
			return
		}
		c.hear(audio.Duration(len(packet.Payload), rate), slices.ContainsFunc(packet.Payload, func(b byte) bool { return magnitude(b) > loud }))
	}
}

func (c *Call) hear(length time.Duration, sound bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	e := &c.ear
	c.record.Received += length
	if e.quiet += length; sound {
		if c.record.Heard += length; e.sound == 0 {
			e.start = c.now()
		}
		e.sound, e.quiet = e.sound+length, 0
	}
	switch {
	case c.record.Paused:
		*e = ear{}
	case e.quiet >= turnGap:
		if e.words != "" {
			c.send("turn.done", obj{"turn": obj{"role": "user", "transcript": e.words, "start_ms": e.start, "end_ms": c.now()}})
			c.respond(e.words)
		}
		*e = ear{}
	case e.sound >= turnFrom && !e.open:
		e.open, e.words = true, c.server.swapWords("")
		c.giveWay()
	}
	if sound && e.words != "" && (e.sound-turnFrom)%time.Second < length { // a part now, and then signs of life
		if e.sound-turnFrom < length {
			c.transcribe("user", e.words, e.start, true)
		} else {
			c.transcribe("user", " ", e.start, false)
		}
	}
}

// transcribe reports a part of a turn twice over, as the service does.
func (c *Call) transcribe(role, text string, start int64, first bool) {
	id, fragment := fmt.Sprint("turn_", role, start), "input_transcript.added"
	if role == "assistant" {
		fragment = "output_transcript.added"
	}
	if first {
		c.send("turn.created", obj{"turn": obj{"id": id, "role": role, "transcript": text, "start_ms": start, "end_ms": c.now()}})
	} else {
		c.send("turn.delta", obj{"turn_id": id, "delta": text})
	}
	c.send(fragment, obj{"item": obj{"text": text}, "start_ms": start, "end_ms": c.now()})
}

// A mouth says one text after another.
type mouth struct {
	queue  []string
	words  []string // of the turn under way
	frames int      // played of it
	start  int64
}

func (c *Call) giveWay() {
	if c.mouth.words != nil {
		c.record.Interruptions++
		c.mouth.queue = nil
		c.send("output_audio_buffer.cleared", obj{})
		c.endTurn()
	}
}

func (c *Call) endTurn() {
	m := &c.mouth
	said := strings.Join(m.words[:(m.frames+framesPerWord-1)/framesPerWord], " ")
	c.send("turn.done", obj{"turn": obj{"role": "assistant", "transcript": said, "start_ms": m.start, "end_ms": c.now()}})
	c.record.Said = append(c.record.Said, said)
	*m = mouth{queue: m.queue}
}

// nextFrame moves the voice on, and reports whether it sounds.
func (c *Call) nextFrame() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	m := &c.mouth
	if m.words == nil {
		if len(m.queue) == 0 || c.ear.open {
			return false
		}
		*m = mouth{queue: m.queue[1:], words: strings.Fields(m.queue[0]), start: c.now()}
	}
	if m.frames == len(m.words)*framesPerWord {
		c.endTurn()
		return false
	}
	if m.frames%framesPerWord == 0 {
		c.transcribe("assistant", " "+m.words[m.frames/framesPerWord], m.start, m.frames == 0)
	}
	m.frames++
	return true
}

func (c *Call) speak(ctx context.Context, track *webrtc.TrackLocalStaticSample) {
	size := audio.Count(frame, rate)
	tone, silence := make([]byte, size), slices.Repeat([]byte{muLaw(0)}, size)
	for i := range tone {
		tone[i] = muLaw(audio.Quantize(0.2 * math.Sin(2*math.Pi*Pitch*float64(i)/rate)))
	}
	ticker := time.NewTicker(frame)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		sample := media.Sample{Data: silence, Duration: frame}
		if c.nextFrame() {
			sample.Data = tone
		}
		_ = track.WriteSample(sample) // the caller may have left
	}
}

// G.711 keeps a sample as its sign, a three-bit exponent and four more bits, all inverted.
const bias = 132

func muLaw(sample int16) byte {
	size, sign := int(sample), 0
	if size < 0 {
		size, sign = -size, 0x80
	}
	size = min(size+bias, math.MaxInt16)
	exponent := bits.Len(uint(size)) - 8
	return ^byte(sign | exponent<<4 | size>>(exponent+3)&0x0f)
}

func magnitude(b byte) int {
	b = ^b
	return (int(b&0x0f)<<3+bias)<<(b>>4&7) - bias
}
