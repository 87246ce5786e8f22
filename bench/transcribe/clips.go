package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/internal/audio"
)

type clip struct {
	samples []int16
	words   string
}

type clips struct{ questions, digits, noise []clip }

func readClips(dir string) (clips, error) {
	var c clips
	table, err := os.ReadFile(filepath.Join(dir, "clips.tsv"))
	if err != nil {
		return c, err
	}
	groups := map[string]*[]clip{"questions": &c.questions, "digits": &c.digits}
	for line := range strings.Lines(string(table)) {
		fields := strings.Split(line, "\t")
		folder, _, _ := strings.Cut(fields[0], "/")
		group := groups[folder]
		if group == nil || len(fields) < 2 {
			continue
		}
		samples, err := audio.ReadFile(filepath.Join(dir, fields[0]), engine.ListenRate)
		if err != nil {
			return c, err
		}
		*group = append(*group, clip{samples, fields[1]})
	}

	noises, _ := os.ReadDir(filepath.Join(dir, "noise")) // none is reported below
	for _, e := range noises {
		samples, err := audio.ReadFile(filepath.Join(dir, "noise", e.Name()), engine.ListenRate)
		if err != nil {
			return c, err
		}
		for ; len(samples) >= engine.ListenRate; samples = samples[engine.ListenRate:] {
			c.noise = append(c.noise, clip{samples: samples[:engine.ListenRate]})
		}
	}
	if len(c.questions) == 0 || len(c.digits) == 0 || len(c.noise) == 0 {
		return c, fmt.Errorf("%s lacks questions, digits or noise", dir)
	}
	return c, nil
}
