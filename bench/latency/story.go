package main

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/voiceagent/voiceagent/internal/audio"
	"github.com/voiceagent/voiceagent/internal/double"
)

// A story's audio carries a faint pilot tone, above what the microphone's rate
// can hold, so that a pause or a duck shows even between words.
const (
	pilotHertz = 9000
	pilotLevel = 0.02
)

// A story is a long reply in a person's recorded voice.
type story struct {
	words []string
	audio [][]int16 // of each word, at the speaker's rate
}

func newStory(clips []clip) *story {
	const loud = 0.1 // -20 dBFS, as speech services deliver
	s := &story{}
	for _, c := range clips {
		samples := audio.Resample(c.samples, rate, audio.SpeakerRate)
		gain := loud / loudness(c.speech.of(c.samples, rate))
		for i, sample := range samples {
			samples[i] = audio.Quantize(gain * float64(sample) / math.MaxInt16)
		}
		for i, w := range c.words {
			if i == len(c.words)-1 {
				w.to += 200 * time.Millisecond
			}
			s.words, s.audio = append(s.words, w.text), append(s.audio, w.of(samples, audio.SpeakerRate))
		}
	}
	return s
}

func (s *story) length() time.Duration {
	return audio.Duration(len(slices.Concat(s.audio...)), audio.SpeakerRate)
}

// told returns a provider's script that answers everything with the story, so many times over.
func (s *story) told(times int) double.Config {
	reply := double.Say(strings.Join(slices.Repeat(s.words, times), " "))
	return double.Config{Chat: func(double.Conversation) double.Reply { return reply }, Speak: s.speak}
}

// speak returns the recording of a run of the story's words.
func (s *story) speak(text string) ([]int16, int) {
	wanted := letters(text)
	for first := range s.words {
		var samples []int16
		rest := wanted
		for i := first; rest != ""; i = (i + 1) % len(s.words) {
			after, ok := strings.CutPrefix(rest, letters(s.words[i]))
			if !ok {
				break
			}
			rest, samples = after, append(samples, s.audio[i]...)
		}
		if rest == "" {
			return withPilot(samples), audio.SpeakerRate
		}
	}
	return speakTone(text)
}

func withPilot(samples []int16) []int16 {
	for i, s := range samples {
		samples[i] = audio.Quantize(float64(s)/math.MaxInt16 + pilotLevel*math.Sin(2*math.Pi*pilotHertz*float64(i)/audio.SpeakerRate))
	}
	return samples
}

// Shares of the story's full level.
const (
	undimmed   = 0.5 // 6 dB down
	unsilenced = 0.1
)

// storyIn returns where a recording of the speaker has the story above a share of its full level.
func storyIn(speaker []int16, share float64) []span {
	const seam, blip = 10 * time.Millisecond, 40 * time.Millisecond // between two clauses; of an S that reaches the pilot's pitch
	levels := pitchLevels(speaker, pilotHertz)
	// Resampling takes a little off so high a pitch, so the full level is the usual one.
	sounding := slices.DeleteFunc(slices.Sorted(slices.Values(levels)), func(level float64) bool { return level < pilotLevel/2 })
	if len(sounding) == 0 {
		return nil
	}
	found := stretches(levels, pitchStep, sounding[len(sounding)/2]*share, seam)
	return slices.DeleteFunc(found, func(s span) bool { return s.length() < blip })
}
