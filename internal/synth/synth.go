// Package synth makes repeatable test signals at the microphone's rate: a
// voice without words, and the noises that must not be taken for one.
package synth

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/voiceagent/voiceagent/internal/audio"
)

const rate = audio.MicrophoneRate

// Silence returns digital silence.
func Silence(d time.Duration) []int16 { return make([]int16, audio.Count(d, rate)) }

// Voice returns a vowel whose pitch wanders and whose loudness dips four times
// a second, as syllables do. Its loudest moments are near dBFS.
func Voice(d time.Duration, dBFS float64) []int16 {
	var phase float64
	return generate(d, dBFS, func(t float64) (x float64) {
		phase += 2 * math.Pi * (130 + 15*math.Sin(2*math.Pi*1.3*t)) / rate
		for harmonic := 1.0; harmonic <= 12; harmonic++ {
			x += math.Sin(harmonic*phase) / math.Sqrt(harmonic)
		}
		if math.Mod(t, 0.25) > 0.18 {
			x /= 30
		}
		return x
	})
}

// Fan returns steady noise over a motor's hum.
func Fan(d time.Duration, dBFS float64) []int16 {
	random := rand.New(rand.NewPCG(1, 2))
	var rumble float64
	return generate(d, dBFS, func(t float64) float64 {
		rumble = 0.8*rumble + 0.4*random.NormFloat64()
		return rumble + math.Sin(2*math.Pi*200*t) + 0.5*math.Sin(2*math.Pi*300*t)
	})
}

// Hiss returns white noise: a quiet room if soft, a cough or a click if loud and short.
func Hiss(d time.Duration, dBFS float64) []int16 {
	random := rand.New(rand.NewPCG(3, 4))
	return generate(d, dBFS, func(float64) float64 { return random.NormFloat64() })
}

// Beep returns a pure tone.
func Beep(d time.Duration, dBFS, hertz float64) []int16 {
	return generate(d, dBFS, func(t float64) float64 { return math.Sqrt2 * math.Sin(2*math.Pi*hertz*t) })
}

// Mix returns base with other added from an offset on.
func Mix(base, other []int16, offset time.Duration) []int16 {
	mixed := append([]int16(nil), base...)
	for i, s := range other {
		if at := audio.Count(offset, rate) + i; at < len(mixed) {
			mixed[at] = audio.Quantize((float64(mixed[at]) + float64(s)) / -math.MinInt16)
		}
	}
	return mixed
}

func generate(d time.Duration, dBFS float64, wave func(seconds float64) float64) []int16 {
	samples := Silence(d)
	gain := math.Pow(10, dBFS/20)
	for i := range samples {
		samples[i] = audio.Quantize(gain * wave(float64(i)/rate))
	}
	return samples
}
