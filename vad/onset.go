package vad

// In frames.
const (
	minLoudFrames = 5  // above the upper threshold
	maxConsonant  = 25 // that speech may go without pitch
	maxOnsetGap   = 6  // of quiet, that a rising sound may hold
	maxWordGap    = 20 // the same, once it has had a vowel
	vowelMemory   = 40
)

// Evidence is summed over voiced frames, in decibels above the upper threshold.
// A clear voice has enough in three frames, and a faint one needs a syllable or two.
const (
	onsetEvidence   = 30.0
	confirmEvidence = 25.0
	resumeEvidence  = 16.0
	evidenceFade    = 0.2 // each frame
)

// An onset gathers the evidence that a sound is speech.
type onset struct {
	rising   bool
	start    int // the frame where the sound rose over the lower threshold
	quiet    int // frames since it was last over it
	loud     int
	vowel    vowel
	vowelEnd int // the frame at which the last vowel is forgotten
	voiced   bool
	evidence float64
}

// add takes the frame at index now.
func (o *onset) add(now int, f frame, t thresholds) {
	o.vowel.add(f, t)
	o.evidence = max(0, o.evidence-evidenceFade) + t.evidence(f)
	if !t.audible(f) {
		if o.quiet++; o.quiet > maxWordGap || o.quiet > maxOnsetGap && !o.voiced {
			*o = onset{}
		}
		return
	}
	if !o.rising {
		o.rising, o.start = true, now
	}
	o.quiet = 0
	if t.reaches(f, t.upper) || f.level() >= t.startLevel() {
		o.loud++
	}
	if o.vowel.held && t.reaches(f, t.upper) {
		o.vowelEnd = now + vowelMemory
	}
	if o.voiced = now < o.vowelEnd; !o.voiced {
		// What came longer ago than a consonant lasts was not the start of a word.
		o.start = max(o.start, now-o.vowel.length-maxConsonant)
		o.loud = min(o.loud, now-o.start+1)
	}
}

func (o *onset) shows(evidence float64) bool { return o.voiced && o.evidence >= evidence }
