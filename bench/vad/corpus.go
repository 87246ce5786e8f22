package main

import (
	"cmp"
	"fmt"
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

func (c clip) spoken() []int16 {
	return c.samples[audio.Count(c.speech.Start, vad.Rate):audio.Count(c.speech.End, vad.Rate)]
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
