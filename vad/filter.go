package vad

import "math"

// A biquad is a second-order Butterworth filter.
type biquad struct {
	b0, b1, b2, a1, a2 float64
	z1, z2             float64
}

func lowPass(hertz float64) biquad { return butterworth(hertz, -1) }

func highPass(hertz float64) biquad { return butterworth(hertz, 1) }

func butterworth(hertz, side float64) biquad {
	sin, cos := math.Sincos(2 * math.Pi * hertz / Rate)
	alpha := sin / math.Sqrt2
	gain := (1 + side*cos) / 2 / (1 + alpha)
	return biquad{b0: gain, b1: -2 * side * gain, b2: gain, a1: -2 * cos / (1 + alpha), a2: (1 - alpha) / (1 + alpha)}
}

// antiDenormal keeps a filter's state from decaying, in digital silence, into
// numbers that processors handle a hundred times slower.
const antiDenormal = 1e-12

func (f *biquad) next(x float64) float64 {
	y := f.b0*x + f.z1
	f.z1 = f.b1*x - f.a1*y + f.z2
	f.z2 = f.b2*x - f.a2*y + antiDenormal
	return y
}

func cascade(filters []biquad, x float64) float64 {
	for i := range filters {
		x = filters[i].next(x)
	}
	return x
}
