package main

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/voiceagent/voiceagent/internal/audio"
	"github.com/voiceagent/voiceagent/internal/synth"
	"github.com/voiceagent/voiceagent/vad"
)

// A condition is a noise, and how many decibels the speech is above it, or a change to the recording.
type condition struct {
	name  string
	noise []int16
	above float64
	alter func([]int16) []int16
}

// mix returns the n'th clip under a condition, each with its own stretch of
// the noise. The speech's level is taken from its start to its end.
func (c condition) mix(clip clip, n int) []int16 {
	if c.alter != nil {
		return c.alter(clip.samples)
	}
	if len(c.noise) == 0 {
		return clip.samples
	}
	noise := make([]int16, len(clip.samples))
	for i := range noise {
		noise[i] = c.noise[(n*3*vad.Rate+i)%len(c.noise)]
	}
	return synth.Mix(clip.samples, amplify(noise, level(clip.spoken())-level(noise)-c.above), 0)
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
		{name: "white noise", noise: synth.Hiss(length, dBFS), above: above},
		{name: "pink noise", noise: synth.Pink(length, dBFS), above: above},
		{name: "a humming fan", noise: synth.Fan(length, dBFS), above: above},
		{name: "typing", noise: synth.Typing(length, dBFS), above: above},
		{name: "a tune", noise: synth.Tune(length, dBFS), above: above},
	}
}

// babble is six people talking at once.
func babble(clips []clip, above float64) condition {
	const talkers = 6
	var talk []int16
	for _, c := range clips {
		speech := c.spoken()
		talk = append(talk, amplify(speech, 50-level(speech))...)
	}
	noise := make([]int16, len(talk))
	for n := range talkers {
		at := n * len(talk) / talkers
		noise = synth.Mix(noise, slices.Concat(talk[at:], talk[:at]), 0)
	}
	return condition{name: "babble", noise: noise, above: above}
}

// otherRecordings returns the ways in which a clean recording may differ.
func otherRecordings() []condition {
	gain := func(decibels float64) func([]int16) []int16 {
		return func(samples []int16) []int16 { return amplify(samples, decibels) }
	}
	return []condition{
		{name: "30 dB quieter", alter: gain(-30)},
		{name: "20 dB louder, clipped", alter: gain(20)},
		{name: "In a room that rings for 0.6 s", alter: reverberate},
	}
}

// reverberate adds echoes that are together as loud as the sound, and fade by 60 dB in 0.6 s.
func reverberate(samples []int16) []int16 {
	const echoes, length = 300, vad.Rate * 6 / 10
	random := rand.New(rand.NewPCG(1, 2)) //nolint:gosec // noise
	wet := make([]float64, len(samples)+length)
	for range echoes {
		delay := random.IntN(length)
		gain := random.NormFloat64() * math.Pow(10, -3*float64(delay)/length) * math.Sqrt(6*math.Ln10/echoes)
		for i, s := range samples {
			wet[delay+i] += gain * float64(s)
		}
	}
	out := make([]int16, len(samples))
	for i, s := range samples {
		out[i] = audio.Quantize((float64(s) + wet[i]) / 2 / -math.MinInt16)
	}
	return out
}
