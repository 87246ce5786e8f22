package main

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"time"
)

// A result is one contestant's run of one scenario.
type result struct {
	Scenario   string    `json:"scenario"`
	Contestant string    `json:"contestant"`
	Version    string    `json:"version,omitempty"`
	Started    time.Time `json:"started"`
	Lanes      int       `json:"lanes"`
	TimeLost   float64   `json:"time_lost"` // see watchLoad

	Outcomes []outcome `json:"outcomes,omitempty"`
	Seconds  float64   `json:"seconds,omitempty"` // of a run that counts faults
	Faults   []string  `json:"faults,omitempty"`
	Notes    []string  `json:"notes,omitempty"`

	speaker []int16
	reused  bool
}

// times returns the milliseconds of the clips that have any, in order.
func (r *result) times() (times []float64) {
	for _, o := range r.Outcomes {
		if o.MS != nil {
			times = append(times, float64(*o.MS))
		}
	}
	slices.Sort(times)
	return times
}

// quantile interpolates between the nearest times. It is NaN if there are none.
func (r *result) quantile(q float64) float64 {
	times := r.times()
	if len(times) == 0 {
		return math.NaN()
	}
	whole, fraction := math.Modf(q * float64(len(times)-1))
	low, high := times[int(whole)], times[min(int(whole)+1, len(times)-1)]
	return low + fraction*(high-low)
}

func (r *result) median() float64 { return r.quantile(0.5) }
func (r *result) missing() int    { return len(r.Outcomes) - len(r.times()) }

func (r *result) mean(of func(outcome) float64) (mean float64) {
	for _, o := range r.Outcomes {
		mean += of(o)
	}
	return mean / float64(len(r.Outcomes))
}

func (r *result) cutOffs() (n int) {
	for _, o := range r.Outcomes {
		if o.CutOff {
			n++
		}
	}
	return n
}

func (r *result) cutOffRate() float64 { return float64(r.cutOffs()) / float64(len(r.Outcomes)) }

// extraRequests is the share of model requests beyond one for each question.
func (r *result) extraRequests() float64 {
	return r.mean(func(o outcome) float64 { return float64(o.ModelRequests) }) - 1
}

// transcribed is the audio sent to be transcribed, as a multiple of the labelled speech.
func (r *result) transcribed() float64 {
	return r.mean(func(o outcome) float64 { return o.TranscribedSeconds }) / r.mean(func(o outcome) float64 { return o.SpeechSeconds })
}

// synthesized is the speech asked for, as a multiple of one reply for each question.
func (r *result) synthesized() float64 {
	return r.mean(func(o outcome) float64 { return float64(o.SynthesizedWords) }) / float64(len(strings.Fields(wholeReply)))
}

func (r *result) summary() string {
	if r.Seconds > 0 {
		return fmt.Sprintf("%d faults in %.0f s", len(r.Faults), r.Seconds)
	}
	if len(r.Outcomes) == 0 {
		return "nothing to score"
	}
	return fmt.Sprintf("median %.0f ms, %d of %d cut off, %+.0f%% requests", r.median(), r.cutOffs(), len(r.Outcomes), 100*r.extraRequests())
}

type results []result

// find returns nil for a run that was not made.
func (all results) find(scenario, contestant string) *result {
	for i, r := range all {
		if r.Scenario == scenario && r.Contestant == contestant {
			return &all[i]
		}
	}
	return nil
}

func (all *results) put(r result) {
	if earlier := all.find(r.Scenario, r.Contestant); earlier != nil {
		*earlier = r
	} else {
		*all = append(*all, r)
	}
}

func (all *results) read(path string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(text, all); err != nil {
		return fmt.Errorf("%s does not hold results: %w", path, err)
	}
	for i := range *all {
		(*all)[i].reused = true
	}
	return nil
}

func (all results) write(path string) error {
	text, err := json.MarshalIndent(all, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(path, append(text, '\n'), 0o644)
}
