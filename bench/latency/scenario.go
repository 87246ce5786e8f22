package main

import (
	"testing"
	"time"

	"github.com/voiceagent/voiceagent/internal/double"
)

// The contestants.
const (
	ours    = "voiceagent"
	pipecat = "pipecat"
	liveKit = "livekit"
)

var (
	everyone = []string{ours, pipecat, liveKit}
	onlyUs   = []string{ours}
)

// A benchmark is what the scenarios draw on.
type benchmark struct {
	speech    string
	questions []clip
	clips     int           // the most to score in a run
	soak      time.Duration // of echo, and of talk in another tab
}

// A scenario is run once for each of its contestants.
type scenario struct {
	name, title string
	contestants []string
	rival       string // the scenario in which its peers ran, if not itself
	alone       bool   // it needs the whole processor
	run         func(*benchmark, testing.TB, *result)
}

// scenarios are in the order of running.
var scenarios = []scenario{
	{name: "plain", title: "Plain question", contestants: everyone, run: asking{}.run},
	{name: "chromium", title: "Plain question, through Chromium", contestants: onlyUs, rival: "plain", run: asking{chromium: true}.run},
	{name: "page", title: "Question about the page", contestants: everyone, run: asking{paged: true}.run},
	{name: "pauses", title: "Pause in mid-sentence", contestants: everyone, run: asking{pauses: true}.run},
	{name: "interrupt", title: "Interrupting a reply", contestants: everyone, alone: true, run: (*benchmark).interruptions},
	{name: "tab", title: "Talk in another tab", contestants: onlyUs, run: (*benchmark).otherTab},
	{name: "draft-pauses", title: "Pause in mid-sentence, drafting", contestants: onlyUs, rival: "pauses", run: asking{pauses: true, draft: true}.run},
	{name: "draft", title: "Plain question, drafting", contestants: onlyUs, rival: "plain", alone: true, run: asking{draft: true}.run},
	{name: "local", title: "Local listening and speaking", contestants: []string{ours, pipecat}, alone: true, run: asking{local: true}.run},
	{name: "echo", title: "Replies with room echo", contestants: onlyUs, alone: true, run: (*benchmark).selfInterruptions},
}

// asking is a scenario that times the answers to questions.
type asking struct{ draft, paged, local, pauses, chromium bool }

func (a asking) run(b *benchmark, t testing.TB, r *result) {
	var tape tape
	gap := a.gap(r.Contestant)
	tape.add(gap+2*time.Second, b.questions[len(b.questions)-1])
	tape.add(gap, a.clips(b)...)
	p := newProvider(t, &tape, a.paged, double.Config{})

	speaker, trials := a.play(t, r.Contestant, p)
	r.speaker = speaker
	var sounds []sound
	if a.local {
		sounds = speechIn(t, speaker)
	} else {
		sounds = tonesIn(speaker)
	}
	for i, trial := range trials[1:] {
		o := score(trial, p.asked(i+1), sounds)
		o.charge(p, i+1)
		r.Outcomes = append(r.Outcomes, o)
	}
}

// gap outlasts a contestant's slowest answer. Pipecat waits 3 s more when it takes a question to be unfinished.
func (a asking) gap(contestant string) time.Duration {
	gap := map[string]time.Duration{ours: 4500, pipecat: 6000, liveKit: 5500}[contestant] * time.Millisecond
	switch {
	case a.paged:
		return gap + time.Second
	case a.local:
		return gap + 3500*time.Millisecond // a real voice takes longer over the reply
	default:
		return gap
	}
}

func (a asking) clips(b *benchmark) (clips []clip) {
	pauses := []time.Duration{1000, 300, 700, 500, 900, 400, 800, 600}
	for _, c := range b.questions {
		ok := true
		if a.pauses {
			c, ok = c.withPause(pauses[len(clips)%len(pauses)] * time.Millisecond)
		}
		if ok && len(clips) < b.clips {
			clips = append(clips, c)
		}
	}
	return clips
}

func (a asking) play(t testing.TB, contestant string, p *provider) (speaker []int16, trials []trial) {
	trials = p.tape.trials
	switch {
	case contestant != ours:
		return playToPeer(t, contestant, p, a.local), trials
	case a.draft:
		return talk(t, newProduct(t, p).WithModels(), p), trials
	case a.local:
		return talk(t, newProduct(t, p, localListener, localVoice).WithModels(), p), trials
	}
	product := newProduct(t, p, noDraft)
	if a.chromium {
		return newRoom(t, product, false).play(p)
	}
	if a.paged {
		defer showPages(t, product, p)()
	}
	return talk(t, product, p), trials
}
