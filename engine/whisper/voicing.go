package whisper

import (
	"math"
	"slices"
)

// Voicing is measured on the audio at a quarter of its rate, which keeps the
// pitch and its first harmonics.
const (
	decimation = 4
	lowRate    = second / decimation
	pitchFrame = lowRate * 32 / 1000
	pitchHop   = hop / decimation
	minLag     = lowRate / 500 // a child's pitch
	maxLag     = lowRate / 60  // a deep voice's
)

const (
	minCorrelation = 0.6
	minRun         = 4   // frames at much the same pitch
	faint          = 300 // a frame with this many times less energy than the voice is background
)

// A voicing describes the part of some audio that has a pitch, as vowels do.
type voicing struct {
	at         []int   // the first sample of each voiced frame
	share      float64 // of the audio's energy
	prominence float64 // of its loudest frame over the background, in decibels
}

// span returns where the voice starts and ends among n samples. With no voice,
// words may be anywhere.
func (v voicing) span(n int) (start, end int) {
	if len(v.at) == 0 {
		return 0, n
	}
	return v.at[0], v.at[len(v.at)-1] + pitchFrame*decimation
}

// within returns how many of the samples in a range are voiced.
func (v voicing) within(from, to int) int {
	first, _ := slices.BinarySearch(v.at, from)
	last, _ := slices.BinarySearch(v.at, to)
	return (last - first) * hop
}

type frame struct {
	voiced       bool
	energy, full float64 // in the low band, and in all
}

func measureVoicing(samples []int16) voicing {
	frames := pitchFrames(samples)
	var (
		v             voicing
		loudest, full float64
		energies      []float64
	)
	for _, f := range frames {
		full, energies = full+f.full, append(energies, f.energy)
		if f.voiced {
			loudest = max(loudest, f.energy)
		}
	}
	if loudest == 0 {
		return v
	}
	for i, f := range frames {
		if f.voiced && f.energy > loudest/faint {
			v.at = append(v.at, i*hop)
			v.share += f.full / full
		}
	}
	slices.Sort(energies)
	v.prominence = 10 * math.Log10(loudest/(energies[len(energies)/10]+1))
	return v
}

func pitchFrames(samples []int16) []frame {
	var (
		frames        []frame
		run, previous int
	)
	low := lowBand(samples)
	for at := 0; at+pitchFrame+maxLag <= len(low); at += pitchHop {
		x := low[at:]
		frames = append(frames, frame{
			energy: dot(x[:pitchFrame], x),
			full:   energy(samples[at*decimation:][:pitchFrame*decimation]),
		})
		lag := period(x)
		switch {
		case lag == 0:
			run = 0
		case max(lag-previous, previous-lag) > 1+lag/8:
			run = 1
		default:
			run++
		}
		previous = lag
		if run >= minRun {
			for i := range minRun {
				frames[len(frames)-1-i].voiced = true
			}
		}
	}
	return frames
}

func energy(samples []int16) float64 {
	var sum float64
	for _, s := range samples {
		sum += float64(s) * float64(s)
	}
	return sum
}

// lowBand returns roughly 100 to 1000 Hz of the audio, at lowRate.
func lowBand(samples []int16) []float64 {
	out := make([]float64, 0, len(samples)/decimation+1)
	var a, b, c, rumble float64
	for i, s := range samples {
		a += 0.4 * (float64(s) - a)
		b += 0.4 * (a - b)
		c += 0.4 * (b - c)
		rumble += 0.05 * (c - rumble)
		if i%decimation == 0 {
			out = append(out, c-rumble)
		}
	}
	return out
}

// period returns the lag at which a frame repeats, or zero if it does not at
// a voice's pitch.
func period(x []float64) int {
	var r [maxLag + 1]float64
	now := x[:pitchFrame]
	power := dot(now, now)
	if power < pitchFrame { // under one step of the samples
		return 0
	}
	best, dipped := 0.0, false
	for lag := 1; lag <= maxLag; lag++ {
		later := x[lag:][:pitchFrame]
		c := dot(now, later) / math.Sqrt(power*dot(later, later)+1)
		// Any smooth signal resembles itself at first.
		if dipped = dipped || c < 0; dipped {
			r[lag], best = c, max(best, c)
		}
	}
	if best < minCorrelation {
		return 0
	}
	// Every multiple of the period fits about as well, so take the first.
	for lag := minLag; lag < maxLag; lag++ {
		if r[lag] >= 0.85*best && r[lag] >= r[lag+1] {
			return lag
		}
	}
	return 0
}

func dot(a, b []float64) float64 {
	var sum float64
	for i, v := range a {
		sum += v * b[i]
	}
	return sum
}
