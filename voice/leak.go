package voice

import (
	"math"
	"slices"
	"time"
)

// A canceller that has converged still lets a syllable of the reply through
// when a busy machine makes the audio skip. Such a leak is brief and muffled,
// because the canceller is gentlest with low pitches.
const (
	trebleHertz = 1200
	muffling    = 22.0 // decibels by which a leak's treble stays under its limit

	// distinctFor is how long one moment that was no leak vouches for a sound.
	distinctFor = 300 * time.Millisecond
)

// A leakTest tells a sound that is too loud or too bright to be a leak.
type leakTest struct {
	treble   [3]highPass
	distinct time.Duration // for how much longer
}

// passes takes the next frame, and the level that a leak stays under.
func (l *leakTest) passes(frame []int16, length time.Duration, limit float64) bool {
	l.distinct = max(0, l.distinct-length)
	for piece := range slices.Chunk(frame, MicrophoneRate/100) {
		if max(levelOf(piece), l.trebleOf(piece)+muffling) > limit {
			l.distinct = distinctFor
		}
	}
	return l.distinct > 0
}

func (l *leakTest) trebleOf(samples []int16) float64 {
	filters, squares := l.treble, 0.0
	for _, sample := range samples {
		x := filters[2].next(filters[1].next(filters[0].next(float64(sample) / -math.MinInt16)))
		squares += x * x
	}
	l.treble = filters
	return 10 * math.Log10(squares/float64(len(samples)))
}

// A highPass is a second-order Butterworth filter at trebleHertz, made of two integrators.
type highPass struct{ first, second float64 }

var integratorStep = math.Tan(math.Pi * trebleHertz / MicrophoneRate)

func (f *highPass) next(x float64) float64 {
	// In digital silence the state would decay into numbers that processors handle slowly.
	const offset = 1e-9
	step := integratorStep
	feedback := math.Sqrt2 + step
	high := (x + offset - feedback*f.first - f.second) / (1 + feedback*step)
	middle := f.first + step*high
	f.first, f.second = middle+step*high, f.second+2*step*middle
	return high
}
