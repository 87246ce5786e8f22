package main

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/voiceagent/voiceagent/internal/audio"
	"github.com/voiceagent/voiceagent/internal/synth"
	"github.com/voiceagent/voiceagent/vad"
)

type clip struct {
	samples []int16
	speech  vad.Segment
}

type corpus struct {
	questions, orders, digits []clip
	kitchen                   []int16
}

func readCorpus(dir string) (c corpus, err error) {
	table, err := os.ReadFile(filepath.Join(dir, "clips.tsv"))
	if err != nil {
		return c, err
	}
	groups := map[string]*[]clip{"questions": &c.questions, "orders": &c.orders, "digits": &c.digits}
	for line := range strings.Lines(string(table)) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		folder, _, _ := strings.Cut(fields[0], "/")
		if group := groups[folder]; group != nil {
			clip, err := readClip(dir, fields)
			if err != nil {
				return c, fmt.Errorf("%s: %w", fields[0], err)
			}
			*group = append(*group, clip)
		}
	}
	if min(len(c.questions), len(c.orders), len(c.digits)) < 2 {
		return c, fmt.Errorf("%s needs at least two each of questions, orders and digits", dir)
	}
	for i, d := range c.digits { // they are trimmed to the word
		const lead = 2 * time.Second
		c.digits[i] = clip{slices.Concat(synth.Silence(lead), d.samples, synth.Silence(time.Second)), vad.Segment{Start: lead + d.speech.Start, End: lead + d.speech.End}}
	}
	c.kitchen, err = audio.ReadFile(filepath.Join(dir, "noise", "kitchen.wav"), vad.Rate)
	return c, err
}

func readClip(dir string, fields []string) (clip, error) {
	if len(fields) < 4 {
		return clip{}, fmt.Errorf("clips.tsv has %d columns, not 4", len(fields))
	}
	start, startErr := time.ParseDuration(fields[2] + "ms")
	end, endErr := time.ParseDuration(fields[3] + "ms")
	samples, err := audio.ReadFile(filepath.Join(dir, fields[0]), vad.Rate)
	return clip{samples, vad.Segment{Start: start, End: min(end, audio.Duration(len(samples), vad.Rate))}}, cmp.Or(startErr, endErr, err)
}

// half returns the sentences and the kitchen noise that were tuned on, or the others.
func (c corpus) half(tuning bool) (clips []clip, kitchen []int16) {
	for i, clip := range slices.Concat(c.questions, c.orders) {
		if (i%2 == 0) == tuning {
			clips = append(clips, clip)
		}
	}
	if tuning {
		return clips, c.kitchen[:len(c.kitchen)/2]
	}
	return clips, c.kitchen[len(c.kitchen)/2:]
}

// A condition is a noise, and how many decibels the speech is above it.
type condition struct {
	name  string
	noise []int16
	above float64
}

// mix returns the n'th clip under a condition, each with its own stretch of
// the noise. The speech's level is taken from its start to its end.
func (c condition) mix(clip clip, n int) []int16 {
	if len(c.noise) == 0 {
		return clip.samples
	}
	noise := make([]int16, len(clip.samples))
	for i := range noise {
		noise[i] = c.noise[(n*3*vad.Rate+i)%len(c.noise)]
	}
	speech := clip.samples[audio.Count(clip.speech.Start, vad.Rate):audio.Count(clip.speech.End, vad.Rate)]
	return synth.Mix(clip.samples, amplify(noise, level(speech)-level(noise)-c.above), 0)
}

func level(samples []int16) float64 {
	var sum float64
	for _, s := range samples {
		sum += float64(s) * float64(s)
	}
	return 10 * math.Log10(sum/float64(len(samples)))
}

func amplify(samples []int16, decibels float64) []int16 {
	gain := math.Pow(10, decibels/20) / -math.MinInt16
	out := make([]int16, len(samples))
	for i, s := range samples {
		out[i] = audio.Quantize(gain * float64(s))
	}
	return out
}

// madeNoises returns noises that are nothing like the kitchen.
func madeNoises(above float64) []condition {
	const length, dBFS = time.Minute, -35
	return []condition{
		{"white noise", synth.Hiss(length, dBFS), above},
		{"pink noise", synth.Pink(length, dBFS), above},
		{"a humming fan", synth.Fan(length, dBFS), above},
		{"typing", synth.Typing(length, dBFS), above},
		{"a tune", synth.Tune(length, dBFS), above},
	}
}
