package main

import (
	"math"
	"slices"
	"time"

	"github.com/voiceagent/voiceagent/internal/audio"
)

const (
	rate         = audio.MicrophoneRate
	envelopeStep = 10 * time.Millisecond
)

// A span is a stretch of a recording.
type span struct{ from, to time.Duration }

func (s span) length() time.Duration         { return s.to - s.from }
func (s span) holds(at time.Duration) bool   { return s.from <= at && at < s.to }
func (s span) moved(by time.Duration) span   { return span{s.from + by, s.to + by} }
func (s span) widened(by time.Duration) span { return span{s.from - by, s.to + by} }

// of returns as much of the span as samples hold.
func (s span) of(samples []int16, rate int) []int16 {
	index := func(at time.Duration) int { return min(audio.Count(max(0, at), rate), len(samples)) }
	return samples[index(s.from):index(max(s.from, s.to))]
}

// An envelope is loudness over time, which survives Opus, resampling and noise
// suppression. Each step is a root mean square, with 1 for full scale.
type envelope []float64

func envelopeOf(samples []int16, rate int) envelope {
	var e envelope
	for frame := range slices.Chunk(samples, audio.Count(envelopeStep, rate)) {
		e = append(e, loudness(frame))
	}
	return e
}

func loudness(samples []int16) float64 {
	var power float64
	for _, s := range samples {
		power += float64(s) * float64(s)
	}
	return math.Sqrt(power/float64(max(1, len(samples)))) / math.MaxInt16
}

func steps(d time.Duration) int    { return int(d / envelopeStep) }
func stepTime(n int) time.Duration { return time.Duration(n) * envelopeStep }
func (e envelope) cut(s span) envelope {
	index := func(at time.Duration) int { return min(max(0, steps(at)), len(e)) }
	return e[index(s.from):index(max(s.from, s.to))]
}

// locate returns where, among the starts allowed, part is most like whole, and
// their correlation there. Whole is silent beyond its ends.
func locate(part, whole envelope, starts span) (start time.Duration, likeness float64) {
	n := float64(len(part))
	var sumP, sumPP float64
	for _, p := range part {
		sumP, sumPP = sumP+p, sumPP+p*p
	}
	for offset := steps(starts.from); offset <= steps(starts.to); offset++ {
		var sumW, sumWW, sumPW float64
		for i := max(0, -offset); i < min(len(part), len(whole)-offset); i++ {
			w := whole[i+offset]
			sumW, sumWW, sumPW = sumW+w, sumWW+w*w, sumPW+part[i]*w
		}
		// Silence gives NaN, which is never the best.
		if r := (n*sumPW - sumP*sumW) / math.Sqrt((n*sumPP-sumP*sumP)*(n*sumWW-sumW*sumW)); r > likeness && r < 1.01 {
			start, likeness = stepTime(offset), r
		}
	}
	return start, likeness
}

// stretches returns where levels, one for each step, are at least threshold.
// It bridges dips shorter than bridge.
func stretches(levels []float64, step time.Duration, threshold float64, bridge time.Duration) (found []span) {
	for i, level := range levels {
		at := time.Duration(i) * step
		switch last := len(found) - 1; {
		case level < threshold:
		case last >= 0 && at-found[last].to < max(bridge, step):
			found[last].to = at + step
		default:
			found = append(found, span{at, at + step})
		}
	}
	return found
}

// pitchStep holds whole cycles of any multiple of 200 Hz, so that those do not leak into each other.
const pitchStep = 5 * time.Millisecond

// pitchLevels returns the amplitude of one pitch in each pitchStep of the speaker's samples.
func pitchLevels(samples []int16, hertz float64) (levels []float64) {
	size := audio.Count(pitchStep, audio.SpeakerRate)
	sin, cos := make([]float64, size), make([]float64, size)
	for i := range size {
		sin[i], cos[i] = math.Sincos(2 * math.Pi * hertz * float64(i) / audio.SpeakerRate)
	}
	for frame := range slices.Chunk(samples, size) {
		var re, im float64
		for i, s := range frame {
			re, im = re+cos[i]*float64(s), im+sin[i]*float64(s)
		}
		levels = append(levels, 2*math.Hypot(re, im)/float64(size)/math.MaxInt16)
	}
	return levels
}
