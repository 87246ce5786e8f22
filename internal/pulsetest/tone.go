package pulsetest

import (
	"math"
	"slices"
	"time"

	"github.com/voiceagent/voiceagent/internal/audio"
)

// Tone returns a sine wave at a quarter of full scale.
func Tone(hertz float64, d time.Duration, rate int) []int16 {
	samples := make([]int16, audio.Count(d, rate))
	for i := range samples {
		samples[i] = audio.Quantize(0.25 * math.Sin(2*math.Pi*hertz*float64(i)/float64(rate)))
	}
	return samples
}

// ToneLength returns for how long samples hold a tone of that pitch above
// -40 dBFS, in steps of 10 ms. It tells apart pitches that are multiples of 100 Hz.
func ToneLength(samples []int16, hertz float64, rate int) time.Duration {
	const step = 10 * time.Millisecond
	size := audio.Count(step, rate)
	var length time.Duration
	for window := range slices.Chunk(samples, size) {
		var re, im float64
		for i, s := range window {
			sin, cos := math.Sincos(2 * math.Pi * hertz * float64(i) / float64(rate))
			re, im = re+cos*float64(s), im+sin*float64(s)
		}
		if amplitude := 2 * math.Hypot(re, im) / float64(size); amplitude > 0.01*math.MaxInt16 {
			length += step
		}
	}
	return length
}
