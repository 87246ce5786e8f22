package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/internal/testenv"
)

type (
	transcribe      func(context.Context, []int16) (string, error)
	timedTranscribe func(context.Context, []int16) (string, time.Duration, error)
)

func timed(f transcribe) timedTranscribe {
	return func(ctx context.Context, samples []int16) (string, time.Duration, error) {
		start := time.Now()
		text, err := f(ctx, samples)
		return text, time.Since(start), err
	}
}

// A score is one transcriber's showing on the questions.
type score struct {
	times         []time.Duration
	errors, words int
}

// compare has the two take turns on each clip, so that a busy machine slows both.
func (r *report) compare(ctx context.Context, questions []clip, rounds int, ours, theirs timedTranscribe) error {
	sides := []struct {
		transcribe timedTranscribe
		score      *score
	}{{ours, &r.ours}, {theirs, &r.theirs}}
	for _, side := range sides {
		if _, _, err := side.transcribe(ctx, questions[0].samples); err != nil { // warming up
			return err
		}
	}
	for _, q := range slices.Repeat(questions, rounds) {
		for _, side := range sides {
			text, took, err := side.transcribe(ctx, q.samples)
			if err != nil {
				return err
			}
			errors, words := testenv.WordErrors(q.words, text)
			side.score.times = append(side.score.times, took)
			side.score.errors += errors
			side.score.words += words
		}
	}
	return nil
}

// A tally counts the clips that gave any words.
type tally struct{ worded, clips int }

func countWords(ctx context.Context, clips []clip, f transcribe) (tally, error) {
	t := tally{clips: len(clips)}
	for _, c := range clips {
		text, err := f(ctx, c.samples)
		if err != nil {
			return t, err
		}
		if text != "" {
			t.worded++
		}
	}
	return t, nil
}

// converse hears each question and says it back.
func converse(ctx context.Context, questions []clip, f transcribe, speaker engine.Speaker) error {
	for _, q := range questions {
		text, err := f(ctx, q.samples)
		if err != nil {
			return err
		}
		if err := speaker.Speak(ctx, text, func(engine.Audio) error { return nil }); err != nil {
			return err
		}
	}
	return nil
}

// tickDelay returns how late, at the 99th percentile, a goroutine that handles
// a frame of audio every 20 ms wakes while work runs.
func tickDelay(work func() error) (time.Duration, error) {
	const frame = 20 * time.Millisecond
	done := make(chan error)
	go func() { done <- work() }()
	delays := []time.Duration{0}
	for {
		due := time.Now().Add(frame)
		select {
		case <-time.After(frame):
			delays = append(delays, time.Since(due))
		case err := <-done:
			return percentile(delays, 99), err
		}
	}
}

func percentile(times []time.Duration, p int) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)*p/100]
}

// residentMemory returns this process's memory now and at its most, in
// megabytes. Only Linux tells; elsewhere both are zero.
func residentMemory() (now, peak float64) {
	status, _ := os.ReadFile("/proc/self/status")
	read := func(field string) float64 {
		var kib float64
		_, rest, _ := strings.Cut(string(status), field)
		_, _ = fmt.Sscan(rest, &kib)
		return kib * 1024 / 1e6
	}
	return read("VmRSS:"), read("VmHWM:")
}
