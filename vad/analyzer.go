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

	// A creaky voice, or one that falls fast, repeats itself less well. That is
	// allowed of a sound that is far above the floor and mostly vowel.
	roughPeriodicity = 0.6
	roughProminence  = 30.0 // dB
	roughLowShare    = 0.4

	minProminence = 4.0 // dB
)

// The bands in which energy is measured.
const (
	speechBand = iota // 170 to 3800 Hz
	vowelBand         // 170 to 1100 Hz, above most clatter
	bassBand          // 80 to 280 Hz, which a voice across the room has lost
	hissBand          // over 3800 Hz, where an S is
	bandCount
)

// bands holds a value for each band.
type bands [bandCount]float64

func (b bands) decibels() bands {
	for i, power := range b {
		b[i] = decibels(power)
	}
	return b
}

func (b bands) lower(other bands) bands {
	for i, level := range other {
		b[i] = min(b[i], level)
	}
	return b
}

// An analyzer measures one frame after another.
type analyzer struct {
	speech   [3]biquad
	vowel    [2]biquad
	bass     [3]biquad
	hiss     biquad
	recent   [maxPeriod + pitchWindow]float64 // the vowel band, at pitchRate
	lowShare float64
}

func newAnalyzer() analyzer {
	return analyzer{
		speech: [3]biquad{highPass(170), highPass(170), lowPass(3800)},
		vowel:  [2]biquad{lowPass(1100), lowPass(1100)},
		hiss:   highPass(3800),
		bass:   [3]biquad{highPass(80), lowPass(280), lowPass(280)},
	}
}

// measure takes the next frame and returns its mean power in each band.
func (a *analyzer) measure(frame []int16) (power bands) {
	fresh := a.recent[copy(a.recent[:], a.recent[frameSize/2:]):]
	for i, sample := range frame {
		x := float64(sample) / -math.MinInt16
		speech, bass, hiss := cascade(a.speech[:], x), cascade(a.bass[:], x), a.hiss.next(x)
		vowel := cascade(a.vowel[:], speech)
		power[speechBand] += speech * speech / frameSize
		power[vowelBand] += vowel * vowel / frameSize
		power[bassBand] += bass * bass / frameSize
		power[hissBand] += hiss * hiss / frameSize
		fresh[i/2] = vowel
	}
	a.lowShare = power[vowelBand] / (power[speechBand] + antiDenormal*antiDenormal)
	return power
}

// pitched reports whether the last frame has the pitch of a voice. The search
// costs far more than measure, so faint frames are spared it.
func (a *analyzer) pitched(prominence float64) bool {
	if prominence < minProminence || a.lowShare < minLowShare {
		return false
	}
	least := minPeriodicity
	if prominence >= roughProminence && a.lowShare >= roughLowShare {
		least = roughPeriodicity
	}
	now, first := a.recent[maxPeriod:], a.recent[maxPeriod-minPeriod:][:pitchWindow]
	nowPower, thenPower := dot(now, now), dot(first, first)
	for period := minPeriod; period < maxPeriod; period++ {
		at := maxPeriod - period
		// Dividing by the mean power, not the geometric one, marks down a knock that rings and fades.
		if 2*dot(now, a.recent[at:]) > least*(nowPower+thenPower) {
			return true
		}
		gained, lost := a.recent[at-1], a.recent[at-1+pitchWindow]
		thenPower += gained*gained - lost*lost
	}
	return false
}

// dot multiplies the first pitchWindow samples of each. Four sums run side by
// side, where one would wait for each addition.
func dot(a, b []float64) float64 {
	x, y := (*[pitchWindow]float64)(a), (*[pitchWindow]float64)(b)
	var s0, s1, s2, s3 float64
	for i := 0; i < pitchWindow-3; i += 4 {
		s0 += x[i] * y[i]
		s1 += x[i+1] * y[i+1]
		s2 += x[i+2] * y[i+2]
		s3 += x[i+3] * y[i+3]
	}
	return s0 + s1 + s2 + s3
}

func decibels(power float64) float64 {
	return max(silenceLevel, 10*math.Log10(power))
}
