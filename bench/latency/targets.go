package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// A verdict sets one figure beside the most that it may be.
type verdict struct {
	measure      string
	value, limit float64 // the value is NaN if a run is lacking; the limit, if there is no target
	format       string
	flaw         string // a reason to fail whatever the value
}

func (v verdict) judged() bool { return !math.IsNaN(v.value) && !math.IsNaN(v.limit) }
func (v verdict) missed() bool { return v.flaw != "" || v.judged() && v.value > v.limit }

func (all results) verdicts() []verdict {
	const delays = transcriptionDelay + firstTokenDelay + firstAudioDelay
	overDelays := func(r *result) float64 { return r.median() - float64(delays.Milliseconds()) }
	requests := func(r *result) float64 { return 100 * r.extraRequests() }
	seconds := func(r *result) float64 { return max(r.transcribed(), r.synthesized()) }
	faults := func(r *result) float64 { return float64(len(r.Faults)) }
	return []verdict{
		all.ratio("Plain question, to the better peer", "plain", 0.86),
		all.figure("Plain question, over the three delays", "plain", overDelays, 250, "%.0f ms"),
		all.ratio("The same through Chromium, to the better peer", "chromium", math.NaN()),
		all.ratio("With local Whisper drafting, to the better peer", "draft", 0.72),
		all.ratio("Question about the page, to the better peer", "page", 0.70),
		all.ratio("Local listening and speaking, to Pipecat", "local", 0.55),
		all.cuttingOff("Cut off at a pause", "pauses"),
		all.cuttingOff("Cut off at a pause, drafting", "draft-pauses"),
		all.figure("Extra model requests", "plain", requests, 50, "%.0f%%"),
		all.figure("Extra model requests, drafting", "draft", requests, 50, "%.0f%%"),
		all.figure("Audio seconds", "plain", seconds, 2, "%.2f×"),
		all.figure("Audio seconds, drafting", "draft", seconds, 2, "%.2f×"),
		all.ratio("Onset to ducked audio, to the better peer's silence", "interrupt", 0.5),
		all.figure("Self-interruptions with room echo", "echo", faults, 0, "%.0f"),
		all.figure("Turns, commands or approvals from another tab", "tab", faults, 0, "%.0f"),
	}
}

func (all results) figure(measure, name string, of func(*result) float64, limit float64, format string) verdict {
	v := verdict{measure: measure, value: math.NaN(), limit: limit, format: format}
	if r := all.find(name, ours); r != nil {
		v.value = of(r)
	}
	return v
}

// ratio compares medians. Those leave out a clip with no answer, so one of ours fails the target.
func (all results) ratio(measure, name string, limit float64) verdict {
	best := all.bestPeer(name, (*result).median)
	if best <= 0 {
		best = math.NaN()
	}
	v := all.figure(measure, name, func(r *result) float64 { return r.median() / best }, limit, "%.2f")
	if r := all.find(name, ours); r != nil && (r.missing() > 0 || len(r.Outcomes) == 0) {
		v.flaw = fmt.Sprintf("only %d of %d timed", len(r.times()), len(r.Outcomes))
	}
	return v
}

func (all results) cuttingOff(measure, name string) verdict {
	percent := func(r *result) float64 { return 100 * r.cutOffRate() }
	v := all.figure(measure, name, percent, all.bestPeer(name, percent), "%.0f%%")
	if r := all.find(name, ours); r != nil && r.missing() > 0 {
		v.flaw = fmt.Sprintf("%d unanswered", r.missing()) // silence cuts nobody off
	}
	return v
}

// bestPeer returns the least figure among a scenario's peers, or NaN unless all of them have one.
func (all results) bestPeer(name string, of func(*result) float64) float64 {
	s := scenarioNamed(cmp.Or(scenarioNamed(name).rival, name))
	best := math.Inf(1)
	for _, peer := range s.contestants[1:] {
		r := all.find(s.name, peer)
		if r == nil {
			return math.NaN()
		}
		best = min(best, of(r))
	}
	return best
}

func scenarioNamed(name string) scenario {
	return scenarios[slices.IndexFunc(scenarios, func(s scenario) bool { return s.name == name })]
}
