package vad

// In decibels.
const (
	quietestSpeech = -56.0 // of full scale
	hysteresis     = 5.0

	// Between these, the background fills with voices, whose peaks rise faster
	// than their mean. A browser's noise suppression makes a room seem so.
	crowdedSwell = 6.0
	maxSwell     = 9.0

	// An utterance is followed this far below its peak. Past that come breath
	// and the room's echo, or in a crowd, other people.
	tailRange = 38.0

	// resumeAllowance lowers the upper thresholds during a pause: a sentence's
	// last words are often its softest.
	resumeAllowance = 3.0

	// maxExcess is the most that one frame counts toward an onset.
	maxExcess = 12.0
)

// A limit is a level in dBFS, and a prominence over the floor.
type limit struct{ level, prominence float64 }

// thresholds judge frames against one background.
type thresholds struct {
	background
	upper, lower limit   // at which a voice starts, and goes on
	consonant    float64 // prominence of the speech or hiss band that needs no vowel
}

func newThresholds(b background, sensitivity float64) thresholds {
	swell, crowd := min(maxSwell, b.swell), b.crowding()
	level, ease := quietestSpeech-14*sensitivity, 3*sensitivity
	return thresholds{
		background: b,
		upper:      limit{level, 6 + swell + 4*crowd - ease},
		lower:      limit{level - hysteresis, 3 + 1.2*swell + 2*crowd - ease},
		consonant:  6 + 1.5*swell + 2*crowd - ease,
	}
}

func (b background) crowding() float64 { return max(0, min(maxSwell, b.swell)-crowdedSwell) }

// raised returns t with the upper thresholds higher by a margin.
func (t thresholds) raised(margin float64) thresholds {
	t.upper = limit{t.upper.level + margin, t.upper.prominence + margin}
	return t
}

// following returns t for the rest of an utterance that has reached a peak.
func (t thresholds) following(peak float64) thresholds {
	t = t.raised(-resumeAllowance)
	t.lower.level = max(t.lower.level, peak-(tailRange-7*t.crowding()))
	t.upper.level = max(t.upper.level, t.lower.level)
	return t
}

// startLevel is about where speech starts, in dBFS.
func (t thresholds) startLevel() float64 {
	return max(t.upper.level, t.floor[speechBand]+t.upper.prominence)
}

// prominence is how far a frame's vowel band is above the floor. A voice near
// the microphone lifts the bass as well, and one across the room does not, so
// the bass moves the figure a little either way.
func (b background) prominence(f frame) float64 {
	vowel, bass := f.levels[vowelBand]-b.floor[vowelBand], f.levels[bassBand]-b.floor[bassBand]
	return vowel + max(-4, min(2, (bass-vowel)/2))
}

func (t thresholds) reaches(f frame, l limit) bool {
	return f.level() >= l.level && t.prominence(f) >= l.prominence
}

// voiced reports whether a frame could be a vowel of the user's.
func (t thresholds) voiced(f frame) bool { return (f.pitched || f.raspy) && t.reaches(f, t.lower) }

// audible reports whether a frame could be any part of a word.
func (t thresholds) audible(f frame) bool {
	over := func(band int) bool {
		return f.levels[band] >= max(t.lower.level, t.floor[band]+t.consonant)
	}
	return t.reaches(f, t.lower) || over(speechBand) || over(hissBand)
}

// evidence is how many decibels a vowel has over the upper threshold.
func (t thresholds) evidence(f frame) float64 {
	if !t.voiced(f) || !t.reaches(f, t.upper) {
		return 0
	}
	return min(maxExcess, t.prominence(f)-t.upper.prominence)
}
