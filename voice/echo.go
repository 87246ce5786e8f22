package voice

import (
	"math"
	"slices"
	"time"
)

// Levels and gains are in decibels.
const (
	// assumedGain is how much of the speaker is taken to reach the microphone until less has been measured.
	assumedGain = -20.0
	leastGain   = -60.0
	gainMargin  = 6.0

	// gainDecay is how fast, per second of speech, the estimate falls to what is measured.
	gainDecay = 12.0

	// A leak is taken to stay leakLoss under the uncancelled echo. Signs of a busy
	// machine, and false alarms, add a wariness that wears off with each second of speech.
	leakLoss      = 8.0
	lateWariness  = 4.0
	busyWariness  = 14.0 // the most that late frames add up to
	alarmWariness = 8.0
	maxWariness   = 24.0
	warinessDecay = 0.2

	// loudEnough is the least that the speaker must play for its echo to be measured.
	loudEnough = -35.0

	// block is the samples in which the speaker's level is measured.
	block = SpeakerRate / 100
)

// An echoPath estimates how loud the agent's own voice is at the microphone,
// after any canceller. Only what is louder than that can be the user.
type echoPath struct {
	now           time.Duration
	played        []reading // in the last echoTail
	measured      holdback  // of gains
	gain, ceiling float64
	wariness      float64
}

func newEchoPath() echoPath { return echoPath{gain: assumedGain, ceiling: assumedGain} }

// play takes the speaker's level over the next stretch of time, and returns the level that its echo stays under.
func (e *echoPath) play(level float64, length time.Duration) (limit float64) {
	e.now += length
	e.played = slices.DeleteFunc(append(e.played, reading{level, e.now}), func(r reading) bool { return e.now-r.at > echoTail })
	return e.loudest() + e.gain + gainMargin
}

// worst returns the level that the echo stays under even with no canceller.
func (e *echoPath) worst() float64 { return e.loudest() + e.ceiling + gainMargin }

// leak returns the level that the echo stays under when a canceller slips for a moment.
func (e *echoPath) leak() float64 { return e.loudest() + e.ceiling - leakLoss + e.wariness }

// expectSkips takes a frame that came late.
func (e *echoPath) expectSkips() {
	e.wariness = max(e.wariness, min(busyWariness, e.wariness+lateWariness))
}

func (e *echoPath) loudest() float64 {
	loudest := float64(silentLevel)
	for _, r := range e.played {
		loudest = max(loudest, r.decibels)
	}
	return loudest
}

// hear takes the microphone's level over that stretch.
func (e *echoPath) hear(level float64, length time.Duration, userSpeaks bool) {
	gain := float64(silentLevel)
	if played := e.loudest(); played >= loudEnough {
		gain = max(leastGain, level-played)
		e.wariness = max(0, e.wariness-warinessDecay*length.Seconds())
	}
	if gain = e.measured.pass(gain, length, userSpeaks); gain > silentLevel {
		e.gain = min(e.ceiling, max(e.gain-gainDecay*length.Seconds(), gain))
	}
}

// distrust takes a false alarm, which may have been an echo or is proven to be one.
func (e *echoPath) distrust(proven bool) {
	if proven {
		e.ceiling = min(0, e.ceiling+gainMargin)
	}
	e.gain, e.wariness = e.ceiling, min(maxWariness, e.wariness+alarmWariness)
}

// levelOf returns the level of samples in dBFS, without any offset, which nobody hears.
func levelOf(samples []int16) float64 {
	var sum, squares float64
	for _, sample := range samples {
		x := float64(sample) / -math.MinInt16
		sum, squares = sum+x, squares+x*x
	}
	n := float64(len(samples))
	return 10 * math.Log10(max(1e-10, squares/n-sum*sum/n/n))
}
