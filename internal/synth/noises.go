package synth

import (
	"math"
	"math/rand/v2"
	"time"
)

// Pink returns noise with about the same energy in every octave, like traffic or rain.
func Pink(d time.Duration, dBFS float64) []int16 {
	random := rand.New(rand.NewPCG(5, 6))
	var octaves [8]float64
	return generate(d, dBFS, func(float64) (x float64) {
		for i := range octaves {
			keep := 1 - math.Ldexp(1, -i)
			octaves[i] = keep*octaves[i] + math.Sqrt(1-keep*keep)*random.NormFloat64()
			x += octaves[i]
		}
		return x / math.Sqrt(float64(len(octaves)))
	})
}

// Typing returns about seven keystrokes a second, each a click and a thud.
func Typing(d time.Duration, dBFS float64) []int16 {
	random := rand.New(rand.NewPCG(7, 8))
	var struck, next, hertz float64
	return generate(d, dBFS, func(t float64) float64 {
		if t >= next {
			struck, next, hertz = t, t+0.06+0.16*random.Float64(), 200+400*random.Float64()
		}
		t -= struck
		return 6*math.Exp(-300*t)*random.NormFloat64() + 5*math.Exp(-90*t)*math.Sin(2*math.Pi*hertz*t)
	})
}

// Tune returns plucked notes, which have a pitch as a voice does, but hold it.
func Tune(d time.Duration, dBFS float64) []int16 {
	random := rand.New(rand.NewPCG(9, 10))
	var struck, next, hertz float64
	return generate(d, dBFS, func(t float64) (x float64) {
		if t >= next {
			struck, next = t, t+0.25*float64(1+random.IntN(3))
			hertz = 147 * math.Exp2(float64(random.IntN(19))/12)
		}
		t -= struck
		for harmonic := 1.0; harmonic <= 5; harmonic++ {
			x += math.Sin(2*math.Pi*hertz*harmonic*t) / harmonic
		}
		return 2 * math.Exp(-4*t) * x
	})
}
