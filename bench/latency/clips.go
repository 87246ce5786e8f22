package main

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/voiceagent/voiceagent/bench/internal/python"
	"github.com/voiceagent/voiceagent/internal/audio"
)

// A clip is a recording and its labels.
type clip struct {
	name, text string
	samples    []int16
	speech     span          // as clips.tsv has it
	words      []word        // once aligned
	pause      time.Duration // that was put into it
}

type word struct {
	text string        // with its punctuation
	span               // from the end of the word before
	core time.Duration // the centre of its energy
}

// readClips returns the clips that dir's table lists in one folder.
func readClips(t testing.TB, dir, folder string) (clips []clip) {
	table, err := os.ReadFile(filepath.Join(dir, "clips.tsv"))
	must(t, err)
	for line := range strings.Lines(string(table)) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		if !strings.HasPrefix(fields[0], folder+"/") {
			continue
		}
		if len(fields) < 4 {
			t.Fatalf("clips.tsv needs file, words, start_ms and end_ms, but has %q", line)
		}
		start, errStart := strconv.Atoi(fields[2])
		end, errEnd := strconv.Atoi(fields[3])
		samples, err := audio.ReadFile(filepath.Join(dir, fields[0]), rate)
		must(t, errors.Join(errStart, errEnd, err))
		speech := span{time.Duration(start) * time.Millisecond, time.Duration(end) * time.Millisecond}
		clips = append(clips, clip{name: fields[0], text: fields[1], samples: samples, speech: speech})
	}
	if len(clips) < 2 {
		t.Fatalf("clips.tsv in %s lists fewer than two clips in %s/", dir, folder)
	}
	return clips
}

// align gives each clip its words' times, from a forced alignment that is made once.
func align(t testing.TB, dir string, clips []clip) {
	var args []string
	digest := sha256.New()
	for _, c := range clips {
		args = append(args, filepath.Join(dir, c.name), c.text)
		digest.Write(append(audio.Bytes(c.samples), c.text...))
	}
	cache, err := python.Folder(fmt.Sprintf("alignment-%.8x.json", digest.Sum(nil)))
	must(t, err)
	text, err := os.ReadFile(cache)
	if err != nil {
		interpreter, model, err := python.FasterWhisper(t.Context())
		must(t, err)
		text, err = python.Command(t.Context(), interpreter, append([]string{script(t, "align.py"), model}, args...)...).Output()
		must(t, err)
		must(t, os.WriteFile(cache, text, 0o644))
	}
	var ends [][]int
	must(t, json.Unmarshal(text, &ends))
	for i := range clips {
		must(t, clips[i].placeWords(ends[i]))
	}
}

// placeWords takes the millisecond at which each word ends, and moves that to the quietest moment nearby.
func (c *clip) placeWords(ends []int) error {
	texts := strings.Fields(c.text)
	if len(texts) != len(ends) {
		return fmt.Errorf("%s has %d words, but %d were aligned", c.name, len(texts), len(ends))
	}
	levels := envelopeOf(c.samples, rate)
	from := c.speech.from
	for i, text := range texts {
		end := time.Duration(ends[i]) * time.Millisecond
		near := span{max(from+3*envelopeStep, end-40*time.Millisecond), end + 100*time.Millisecond}
		to := near.from
		if around := levels.cut(near); len(around) > 0 {
			to += stepTime(slices.Index(around, slices.Min(around)))
		}
		var moment, energy float64
		for n, level := range levels.cut(span{from, to}) {
			moment, energy = moment+float64(n)*level*level, energy+level*level
		}
		c.words = append(c.words, word{text, span{from, to}, from + stepTime(int(moment/max(energy, 1e-12)))})
		from = to
	}
	return nil
}

// withPause returns the clip with a pause of its own room noise in mid-sentence,
// at the cleanest break that has no punctuation and two words on either side.
// The quiet that is already there counts toward the length.
func (c clip) withPause(length time.Duration) (_ clip, ok bool) {
	levels := envelopeOf(c.samples, rate)
	noise := c.roomNoise()
	punctuated := func(w word) bool { return strings.ContainsAny(w.text, ".,?!") }
	level := func(i int) float64 {
		return loudness(span{c.words[i].to, c.words[i].to + envelopeStep}.of(c.samples, rate))
	}
	best := -1
	for i := 1; i < len(c.words)-2; i++ {
		if !punctuated(c.words[i-1]) && !punctuated(c.words[i]) && (best < 0 || level(i) < level(best)) {
			best = i
		}
	}
	if best < 0 {
		return c, false
	}
	at, quiet := c.words[best].to, 1.5*loudness(noise)
	from, to := steps(at), steps(at)
	for from > 0 && levels[from-1] < quiet {
		from--
	}
	for to < len(levels) && levels[to] < quiet {
		to++
	}
	added := max(0, length-stepTime(to-from))

	size, cut := audio.Count(added, rate), audio.Count(at, rate)
	c.samples = slices.Concat(c.samples[:cut], slices.Repeat(noise, size/len(noise)+1)[:size], c.samples[cut:])
	c.speech.to, c.pause = c.speech.to+added, added+stepTime(to-from)
	c.words = slices.Clone(c.words)
	for i := best + 1; i < len(c.words); i++ {
		c.words[i].span, c.words[i].core = c.words[i].moved(added), c.words[i].core+added
	}
	return c, true
}

// roomNoise returns the clip's quietest stretch, once its recorder had settled.
func (c clip) roomNoise() []int16 {
	const settling, length = 300 * time.Millisecond, 250 * time.Millisecond
	var windows [][]int16
	for at := settling; at+length <= audio.Duration(len(c.samples), rate); at += length / 5 {
		windows = append(windows, span{at, at + length}.of(c.samples, rate))
	}
	return slices.MinFunc(windows, func(a, b []int16) int { return cmp.Compare(loudness(a), loudness(b)) })
}
