// Package vad finds speech in a stream of samples.
//
// A [Detector] measures the energy in four bands against a noise floor that it
// tracks. Speech starts above an upper threshold and goes on above a lower one,
// and both rise in a room whose noise comes and goes, such as other people's
// talk.
//
// Clatter and fans are as loud as speech, so a sound must also have the pitch
// of a voice; a whisper has none, and is not heard.
//
// The package has no clock and does no I/O. Time is counted in samples, so the
// same audio gives the same events however it is cut up and however fast it comes.
package vad

import (
	"cmp"
	"time"
)

// Rate is the sample rate, in hertz, of the mono audio that a [Detector] takes.
const Rate = 16000

const (
	frameLength = 10 * time.Millisecond
	frameSize   = Rate / 100
)

func frames(d time.Duration) int { return int(d / frameLength) }

func duration(frames int) time.Duration { return time.Duration(frames) * frameLength }

// A Kind is a step in an utterance. Each utterance is reported as
//
//	Onset (Split | Pause Resume)* (Pause End | Discard)
type Kind int

// The kinds of event.
const (
	Onset   Kind = iota // speech has begun
	Pause               // it has stopped, perhaps only for a moment
	Resume              // it goes on after a pause
	End                 // the pause has lasted, so its audio is final
	Split               // the utterance reached the cap; the rest will follow
	Discard             // what began like speech was the background
)

func (k Kind) String() string {
	return [...]string{"onset", "pause", "resume", "end", "split", "discard"}[k]
}

// An Event is one step in an utterance.
type Event struct {
	Kind Kind

	// Start and End bound the latest unbroken stretch of speech, counted from
	// the start of the stream, without pre-roll or hang time.
	Start, End time.Duration

	// Audio, for Pause and Split, is the utterance since its start or its last
	// Split, pre-roll included. It must not be modified.
	Audio []int16

	// Voiced is how much of Audio had the pitch of a voice.
	Voiced time.Duration
}

// Config tunes a [Detector]. A zero field takes its default.
type Config struct {
	// Sensitivity runs from -1, for a loud room, to 1, for a soft voice.
	Sensitivity float64

	Pause     time.Duration // silence before a Pause; 200 ms
	Hang      time.Duration // silence before an End; 750 ms
	PreRoll   time.Duration // audio kept from before the speech; 500 ms
	MaxLength time.Duration // audio before a Split; 25 s, and at least 2 s
}

func (c Config) withDefaults() Config {
	c.Sensitivity = max(-1, min(1, c.Sensitivity))
	c.Pause = cmp.Or(c.Pause, 200*time.Millisecond)
	c.Hang = max(c.Pause, cmp.Or(c.Hang, 750*time.Millisecond))
	c.PreRoll = cmp.Or(c.PreRoll, 500*time.Millisecond)
	c.MaxLength = max(2*time.Second, cmp.Or(c.MaxLength, 25*time.Second))
	return c
}

// A Guard makes an Onset harder to reach, for while the microphone may be
// hearing a loudspeaker. The zero Guard is off.
type Guard struct {
	MinSpeech time.Duration // loud sound needed before an Onset
	Margin    float64       // decibels added to the upper threshold
}
