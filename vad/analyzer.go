package vad

import "math"

const (
	silenceLevel = -100.0 // dBFS given to digital silence

	// Pitch is sought in the low harmonics, at half the rate.
	pitchRate   = Rate / 2
	pitchWindow = pitchRate * 25 / 1000
	minPeriod   = pitchRate / 450
	maxPeriod   = pitchRate / 60

	// minPeriodicity is the correlation between one period and the next that
	// counts as a voice. Broadband noise stays near 0.4.
	minPeriodicity = 0.68

	// minLowShare is the part of the speech band's energy that a voice has in
	// its low harmonics. A ringing glass is periodic too, but has almost none there.
	minLowShare = 0.1
)

// An analyzer measures one frame after another.
type analyzer struct {
	band     [3]biquad
	low      [2]biquad
	recent   [maxPeriod + pitchWindow]float64 // the low harmonics, at pitchRate
	lowShare float64
}

func newAnalyzer() analyzer {
	return analyzer{
		band: [3]biquad{highPass(170), highPass(170), lowPass(3800)},
		low:  [2]biquad{lowPass(1100), lowPass(1100)},
	}
}

// measure takes the next frame and returns its mean power in the speech band.
func (a *analyzer) measure(frame []int16) float64 {
	fresh := a.recent[copy(a.recent[:], a.recent[frameSize/2:]):]
	var bandPower, lowPower float64
	for i, sample := range frame {
		x := float64(sample) / -math.MinInt16
		for f := range a.band {
			x = a.band[f].next(x)
		}
		bandPower += x * x
		for f := range a.low {
			x = a.low[f].next(x)
		}
		lowPower += x * x
		fresh[i/2] = x
	}
	a.lowShare = lowPower / (bandPower + antiDenormal)
	return bandPower / frameSize
}

// voiced reports whether the last frame has the pitch of a voice. It costs
// far more than measure, so it is asked only of loud frames.
func (a *analyzer) voiced() bool {
	if a.lowShare < minLowShare {
		return false
	}
	now := a.recent[maxPeriod:]
	nowPower := dot(now, now)
	for period := minPeriod; period <= maxPeriod; period++ {
		then := a.recent[maxPeriod-period:][:pitchWindow]
		// Dividing by the mean power, not the geometric one, marks down a knock that rings and fades.
		if 2*dot(now, then) > minPeriodicity*(nowPower+dot(then, then)) {
			return true
		}
	}
	return false
}

func dot(a, b []float64) (sum float64) {
	for i, x := range a {
		sum += x * b[i]
	}
	return sum
}

func decibels(power float64) float64 {
	return max(silenceLevel, 10*math.Log10(power))
}
