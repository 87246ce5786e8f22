package vad

const (
	minVoicedFrames = 3 // in a row

	// maxSag is how far, in decibels, a vowel may have fallen by then. A knock
	// rings at a pitch too, but dies away from its first moment.
	maxSag = 6.0
)

// A vowel is a row of voiced frames, up to now.
type vowel struct {
	length int
	peak   float64
	held   bool // it has lasted, and kept its level
}

func (v *vowel) add(f frame, t thresholds) {
	if !t.voiced(f) {
		*v = vowel{}
		return
	}
	if v.length++; v.length == 1 || f.level() > v.peak {
		v.peak = f.level()
	}
	v.held = v.held || v.length >= minVoicedFrames && f.level() >= v.peak-maxSag
}
