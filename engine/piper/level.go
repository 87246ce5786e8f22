package piper

import (
	"math"

	"github.com/voiceagent/voiceagent/internal/audio"
)

const (
	targetLevel = 0.14 // RMS of the louder samples, about -17 dBFS
	peakLimit   = 0.95
	maxGain     = 8 // beyond it, a breath would be raised into a hiss
)

// level brings a sentence to the common loudness, without clipping.
func level(wave []float32) []int16 {
	var peak float64
	for _, x := range wave {
		peak = max(peak, math.Abs(float64(x)))
	}
	// Pauses are left out, or a sentence with many would come out louder.
	var energy, n float64
	for _, x := range wave {
		if x := float64(x); math.Abs(x) > peak/50 {
			energy += x * x
			n++
		}
	}
	gain := 0.0
	if n > 0 {
		gain = min(targetLevel/math.Sqrt(energy/n), peakLimit/peak, maxGain)
	}
	samples := make([]int16, len(wave))
	for i, x := range wave {
		samples[i] = audio.Quantize(float64(x) * gain)
	}
	return samples
}
