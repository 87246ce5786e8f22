package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/voiceagent/voiceagent/internal/audio"
)

// A tape is what the microphone hears: whole clips, with silence between them.
// Its first clip warms the contestant up, and is not scored.
type tape struct {
	samples []int16
	trials  []trial
}

// A trial is a clip's place on a tape.
type trial struct {
	clip
	at    time.Duration // where the clip starts
	until time.Duration // where the next one's speech does
}

func (t trial) spoken() span { return t.speech.moved(t.at) }

// add appends clips, leaving gap between the end of each one's speech and the start of the next's.
func (t *tape) add(gap time.Duration, clips ...clip) {
	for _, c := range clips {
		at := time.Second
		if len(t.trials) > 0 {
			at = t.trials[len(t.trials)-1].until - c.speech.from
		}
		at = at.Truncate(envelopeStep)
		added := trial{clip: c, at: at, until: at + c.speech.to + gap}
		t.trials = append(t.trials, added)
		t.samples = append(t.samples, make([]int16, max(0, audio.Count(added.until, rate)-len(t.samples)))...)
		copy(t.samples[audio.Count(at, rate):], c.samples)
	}
}

// current returns the index of the trial that a request at that time belongs to.
func (t *tape) current(at time.Duration) int {
	const lead = 500 * time.Millisecond // a detector may start before the label does
	i := 0
	for i+1 < len(t.trials) && at >= t.trials[i].until-lead {
		i++
	}
	return i
}

func (t *tape) save(tb testing.TB) string {
	path := filepath.Join(tb.TempDir(), "microphone.wav")
	must(tb, os.WriteFile(path, audio.WAV(t.samples, rate), 0o644))
	return path
}

// transcribe returns the words in samples, which were taken from the tape by the time now.
// Like Whisper, it starts with a capital and puts a full stop after an unfinished sentence.
func (t *tape) transcribe(samples []int16, now time.Duration) string {
	// Silence that a contestant pads its audio with must not stand for what the user said next.
	const silent = 1e-4
	sent := envelopeOf(samples, rate)
	sounds := stretches(sent, envelopeStep, silent, time.Hour)
	if len(sounds) == 0 {
		return ""
	}
	const (
		slack = time.Second     // between the contestant's clock and ours
		stale = 4 * time.Second // an older match is chance, as with a scrap of echo
	)
	i := t.current(now)
	recent := span{0, now + slack}
	if i > 0 {
		recent.from = t.trials[i-1].spoken().to
	}
	heard, _ := find(sent.cut(sounds[0]), envelopeOf(recent.of(t.samples, rate), rate))
	if len(heard) == 0 || recent.from+heard[len(heard)-1].to < now-stale {
		return ""
	}

	var words []string
	for _, w := range t.trials[i].words {
		for _, s := range heard {
			if s.moved(recent.from).holds(t.trials[i].at + w.core) {
				words = append(words, w.text)
				break
			}
		}
	}
	text := strings.TrimSuffix(strings.Join(words, " "), ",")
	if text == "" {
		return ""
	}
	if !strings.ContainsAny(text[len(text)-1:], ".?!") {
		text += "."
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

// find returns the stretches of whole that part was made from, and how well they
// fit. There are several if the contestant joined pieces and left out what lay between.
func find(part, whole envelope) (found []span, likeness float64) {
	const (
		same, related = 0.95, 0.6   // correlations
		overhang      = time.Second // past either end of whole
		jitter        = 50 * time.Millisecond
	)
	start, likeness := locate(part, whole, span{-overhang, stepTime(len(whole)-len(part)) + overhang})
	if seam := widestPause(part); seam.length() > 0 && likeness < same {
		first, firstLikeness := find(part[:steps(seam.from)], whole)
		second, secondLikeness := find(part[steps(seam.to):], whole)
		if len(first) > 0 && len(second) > 0 && (second[len(second)-1].to-first[0].from-stepTime(len(part))).Abs() < jitter {
			return []span{{first[0].from, second[len(second)-1].to}}, max(likeness, min(firstLikeness, secondLikeness)) // nothing was left out
		}
		// Pieces always fit somewhat better than what they were cut from.
		if apart := min(firstLikeness, secondLikeness); 1-apart < (1-likeness)/2 || likeness < related {
			return append(first, second...), apart
		}
	}
	if likeness < related {
		return nil, likeness
	}
	return []span{{start, start + stepTime(len(part))}}, likeness
}

// widestPause returns the longest quiet between two sounds, if there is any.
func widestPause(e envelope) (widest span) {
	const least = 100 * time.Millisecond
	sounds := stretches(e, envelopeStep, slices.Max(e)/5, least)
	for i := 1; i < len(sounds); i++ {
		if pause := (span{sounds[i-1].to, sounds[i].from}); pause.length() > widest.length() {
			widest = pause
		}
	}
	return widest
}
