package vad

import (
	"math"
	"slices"
	"time"
)

// What hindsight allows. Lengths are in frames.
const (
	swellAhead = 300  // how much later the swell is read
	reach      = 80   // within which two phrases are one talker's
	faintWords = 8.0  // evidence that a phrase needs beside a sure one
	otherVoice = 18.0 // dB below a sure phrase

	leadingConsonant   = 5
	trailingConsonants = 35
	maxClosure         = 12 // of quiet before a word's last consonant
	release            = 4  // added to every end

	// Noise hides the edges of words. A phrase is lengthened for each decibel
	// that its prominence is short of unmasked.
	unmasked       = 40.0
	hiddenPerLevel = 0.4
)

// A recording is amplified until its peaks, but for a click's, are at -18 dBFS.
const (
	usualPeak   = math.MaxInt16 / 8
	maxGain     = 32
	clickFrames = 5
)

// A Segment is a stretch of speech, without pre-roll or hang time.
type Segment struct {
	Start, End time.Duration
}

// Segments returns the speech in a whole recording, parted wherever it stops
// for longer than c.Pause.
//
// It has the measures and thresholds of a [Detector], and also hindsight, which
// a Detector lacks: it knows the noise after each moment as well as before
// and how loud the recording is, accepts faint words beside clear ones, and
// restores the edges that noise hides.
func Segments(samples []int16, c Config) []Segment {
	c = c.withDefaults()
	r := survey(samples, gainFor(samples), c)
	phrases := r.phrases(frames(c.Pause))
	var segments []Segment
	for i, p := range phrases {
		if !p.spoken(phrases[max(0, i-3):min(len(phrases), i+4)]) {
			continue
		}
		s := r.bounds(p)
		if n := len(segments); n > 0 && s.Start-segments[n-1].End <= c.Pause {
			segments[n-1].End = max(segments[n-1].End, s.End)
		} else {
			segments = append(segments, s)
		}
	}
	return segments
}

// A recording is what a Detector made of each frame.
type recording struct {
	frames      []frame
	backgrounds []background
	discarded   []bool
	sensitivity float64
}

// gainFor returns the factor that brings a faint recording up to a microphone's usual level.
func gainFor(samples []int16) int {
	var peaks []int
	for piece := range slices.Chunk(samples, frameSize) {
		peaks = append(peaks, max(1, int(slices.Max(piece)), -int(slices.Min(piece))))
	}
	if len(peaks) <= clickFrames {
		return 1
	}
	slices.Sort(peaks)
	return max(1, min(maxGain, usualPeak/peaks[len(peaks)-1-clickFrames]))
}

func survey(samples []int16, gain int, c Config) *recording {
	d, r := New(c), &recording{discarded: make([]bool, len(samples)/frameSize), sensitivity: c.Sensitivity}
	for piece := range slices.Chunk(samples[:len(r.discarded)*frameSize], frameSize) {
		var louder [frameSize]int16
		for i, sample := range piece {
			louder[i] = int16(max(math.MinInt16, min(math.MaxInt16, int(sample)*gain))) //nolint:gosec // clamped
		}
		for _, e := range d.Write(louder[:]) {
			for i := frames(e.Start); e.Kind == Discard && i < frames(e.End); i++ {
				r.discarded[i] = true
			}
		}
		r.frames, r.backgrounds = append(r.frames, d.latest), append(r.backgrounds, d.room.background)
	}
	return r
}

func (r *recording) thresholds(i int) thresholds {
	at := func(i int) background { return r.backgrounds[min(i, len(r.backgrounds)-1)] }
	b := background{at(i + floorBlocks*floorBlock).floor, at(i + swellAhead).swell}
	if !r.discarded[i] { // or else the floor before it is of another room
		b.floor = b.floor.lower(at(max(i, doubtBlocks*floorBlock)).floor)
	}
	return newThresholds(b, r.sensitivity)
}

// A phrase is a row of vowels with no pause among them.
type phrase struct {
	start, end                 int
	evidence, peak, prominence float64
}

func (r *recording) phrases(pause int) (phrases []phrase) {
	var (
		v        vowel
		evidence float64 // of v, and not yet in a phrase
	)
	for i, f := range r.frames {
		t := r.thresholds(i)
		if v.add(f, t); v.length <= 1 {
			evidence = 0
		} else {
			evidence += t.evidence(f)
		}
		if !v.held {
			continue
		}
		if len(phrases) == 0 || i-phrases[len(phrases)-1].end > pause {
			phrases = append(phrases, phrase{start: i + 1 - v.length, peak: silenceLevel})
		}
		p := &phrases[len(phrases)-1]
		p.end, p.evidence, evidence = i+1, p.evidence+evidence, 0
		p.peak, p.prominence = max(p.peak, f.level()), max(p.prominence, t.prominence(f))
	}
	return phrases
}

// spoken reports whether p is speech, on its own evidence or with a neighbour's.
func (p phrase) spoken(neighbours []phrase) bool {
	need := onsetEvidence
	for _, n := range neighbours {
		if n.evidence < onsetEvidence || max(n.start-p.end, p.start-n.end) >= reach {
			continue
		}
		if p.peak < n.peak-otherVoice {
			return false
		}
		need = faintWords
	}
	return p.evidence >= need
}

// bounds returns a phrase with its consonants.
func (r *recording) bounds(p phrase) Segment {
	audible := func(i int) bool {
		return r.thresholds(i).following(p.peak).audible(r.frames[i])
	}
	start, end := p.start, p.end
	for i := start - 1; i >= max(0, p.start-leadingConsonant); i-- {
		if audible(i) {
			start = i
		}
	}
	for i := end; i < min(len(r.frames), p.end+trailingConsonants) && i-end <= maxClosure; i++ {
		if audible(i) {
			end = i + 1
		}
	}
	hidden := int(hiddenPerLevel * max(0, unmasked-p.prominence))
	return Segment{duration(max(0, start-hidden/3)), duration(min(len(r.frames), end+release+hidden))}
}
