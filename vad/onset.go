package vad

const (
	minLoudFrames   = 5  // above the upper threshold
	minVoicedFrames = 3  // in a row
	maxOnsetGap     = 8  // quiet frames that a rising sound may hold
	maxConsonant    = 25 // frames that speech may go without pitch
)

// An onset gathers the evidence that a sound is speech.
type onset struct {
	rising bool
	start  int // the frame where the sound rose over the lower threshold
	quiet  int // frames since it was last over it
	loud   int
	run    int  // loud, voiced frames in a row, up to now
	voiced bool // the run has been long enough
}

// add takes the frame at index now.
func (o *onset) add(now int, f frame, upper, lower float64) {
	if f.voiced && f.level >= upper {
		o.run++
	} else {
		o.run = 0
	}
	if f.level < lower {
		if o.quiet++; o.quiet > maxOnsetGap {
			*o = onset{}
		}
		return
	}
	if !o.rising {
		o.rising, o.start = true, now
	}
	o.quiet = 0
	if f.level >= upper {
		o.loud++
	}
	if o.voiced = o.voiced || o.run >= minVoicedFrames; !o.voiced {
		// What came longer ago than a consonant lasts was not the start of a word.
		o.start = max(o.start, now-o.run-maxConsonant)
		o.loud = min(o.loud, now-o.start+1)
	}
}
