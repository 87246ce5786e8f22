package main

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/voiceagent/voiceagent/internal/audio"
	"github.com/voiceagent/voiceagent/internal/double"
	"github.com/voiceagent/voiceagent/internal/synth"
)

const (
	ms       = time.Millisecond
	question = "Tell me, which mountain is the highest of them all?"
)

// spokenClip has half a second of quiet, 300 ms of uneven sound for each word, and quiet again.
func spokenClip(t *testing.T) clip {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	c := clip{text: question, samples: synth.Hiss(500*ms, -60)}
	var ends []int
	for range strings.FieldsSeq(question) {
		for range 5 {
			c.samples = append(c.samples, synth.Voice(50*ms, -32+12*random.Float64())...)
		}
		ends = append(ends, int(audio.Duration(len(c.samples), rate)/ms))
		c.samples = append(c.samples, synth.Hiss(50*ms, -60)...)
	}
	c.speech = span{500 * ms, time.Duration(ends[len(ends)-1]) * ms}
	c.samples = append(c.samples, synth.Hiss(500*ms, -60)...)
	must(t, c.placeWords(ends))
	return c
}

func tapeOf(c clip) (*tape, trial) {
	var tape tape
	tape.add(5*time.Second, c, c)
	return &tape, tape.trials[1]
}

func TestOnlyTheAnswerToTheWholeQuestionCounts(t *testing.T) {
	_, trial := tapeOf(spokenClip(t))
	said := func(text string) []int16 {
		samples, _ := speakTone(text)
		return samples
	}
	whole, half := said("It is Mount Everest,"), said("That was Lake Victoria,")
	cue := double.Tone(1760, 300*ms, audio.SpeakerRate)
	const never = -1
	for name, c := range map[string]struct {
		played map[time.Duration][]int16 // by its time from the end of speech
		want   int64
		cutOff bool
	}{
		"the answer":              {map[time.Duration][]int16{2000 * ms: whole, 2500 * ms: said("which stands")}, 2000, false},
		"a cue first":             {map[time.Duration][]int16{100 * ms: cue, 2000 * ms: whole}, 2000, false},
		"a filler first":          {map[time.Duration][]int16{900 * ms: said("On it."), 1200 * ms: said("Reading the page."), 2000 * ms: whole}, 2000, false},
		"a half answer first":     {map[time.Duration][]int16{900 * ms: half, 3000 * ms: whole}, 3000, true},
		"a half answer alone":     {map[time.Duration][]int16{900 * ms: half}, never, true},
		"a filler over the user":  {map[time.Duration][]int16{-900 * ms: said("Let me see."), 2000 * ms: whole}, 2000, true},
		"the last question's":     {map[time.Duration][]int16{200 * ms: whole}, never, false},
		"after the next question": {map[time.Duration][]int16{5500 * ms: whole}, never, false},
	} {
		speaker := make([]int16, audio.Count(trial.until+2*time.Second, audio.SpeakerRate))
		for at, samples := range c.played {
			copy(speaker[audio.Count(trial.spoken().to+at, audio.SpeakerRate):], samples)
		}
		o := score(trial, trial.speech.to+800*ms, tonesIn(speaker))
		got := int64(never)
		if o.MS != nil {
			got = *o.MS
		}
		if got != c.want || o.CutOff != c.cutOff {
			t.Errorf("%s: %d ms, cut off %v; want %d, %v", name, got, o.CutOff, c.want, c.cutOff)
		}
	}
}

func TestTheTranscriberHearsOnlyTheWordsThatItWasSent(t *testing.T) {
	c, ok := spokenClip(t).withPause(800 * ms)
	if !ok || c.pause != 800*ms {
		t.Fatalf("the pause lasts %v", c.pause)
	}
	tape, trial := tapeOf(c)
	words := func(first, last int) []int16 {
		return span{c.words[first].from, c.words[last].to}.moved(trial.at).of(tape.samples, rate)
	}
	all := trial.spoken().widened(300*ms).of(tape.samples, rate)
	worn := synth.Mix(audio.Resample(audio.Resample(all, rate, 8000), 8000, rate), synth.Hiss(5*time.Second, -45), 0)
	if got := tape.transcribe(c.samples, tape.trials[0].spoken().to+500*ms); got != question {
		t.Errorf("the first clip was heard as %q", got)
	}
	for want, samples := range map[string][][]int16{
		question:                         {all, worn, slices.Concat(words(0, 9), synth.Silence(time.Second))},
		"Tell me.":                       {words(0, 1), slices.Concat(words(0, 1), synth.Silence(time.Second))},
		"Tell me, which mountain.":       {words(0, 3)},
		"Highest of them all?":           {words(6, 9)},
		"Tell me, which of them all?":    {slices.Concat(words(0, 2), synth.Silence(400*ms), words(7, 9))},
		question[:len(question)-5] + ".": {words(0, 8)},
		"":                               {synth.Silence(time.Second), synth.Hiss(time.Second, -20)},
	} {
		for i, sent := range samples {
			if got := tape.transcribe(sent, trial.spoken().to+200*ms); got != want {
				t.Errorf("case %d: heard %q, want %q", i, got, want)
			}
		}
	}
}

func conversation(messages ...string) (c double.Conversation) {
	for _, m := range messages {
		role, text, _ := strings.Cut(m, ": ")
		c.Messages = append(c.Messages, double.Message{Role: role, Text: text})
	}
	return c
}

func TestTheModelNeedsTheWholeQuestionAndTheCurrentPage(t *testing.T) {
	tape, _ := tapeOf(spokenClip(t))
	for _, c := range []struct {
		paged    bool
		messages []string
		want     string
	}{
		{false, []string{"user: " + question}, wholeReply},
		{false, []string{"user: Tell me, which mountain.", "assistant: That was", "user: Is the highest of them all?"}, wholeReply},
		{false, []string{"user: tell me witch mountains the highest of them ol"}, wholeReply},
		{false, []string{"user: Tell me, which mountain is the highest of them."}, halfReply},
		{false, []string{"user: The highest of them all?"}, halfReply},
		{true, []string{"user: " + pageText(1) + "\n\n" + question}, wholeReply},
		{true, []string{"user: " + question, "tool: " + pageText(-1)}, wholeReply},
		{true, []string{"user: " + pageText(0), "tool: " + pageText(-1), "user: " + question}, ""},
	} {
		reply := (&provider{tape: tape, paged: c.paged}).answer(conversation(c.messages...), 1)
		if got := strings.Join(reply.Text, ""); got != c.want || (got == "") != (len(reply.Calls) == 1) {
			t.Errorf("%q got %+v", c.messages, reply)
		}
	}
}

func TestADuckOrACutShowsInTheStory(t *testing.T) {
	s := newStory([]clip{spokenClip(t)})
	told, _ := s.speak(question)
	length := audio.Duration(len(told), audio.SpeakerRate)
	ducked := slices.Clone(told)
	for i := range (span{time.Second, 1300 * ms}).of(ducked, audio.SpeakerRate) {
		ducked[audio.SpeakerRate+i] /= 4
	}
	for want, speaker := range map[string][]int16{
		"": told, "a duck or pause of 300 ms at 1.0 s": ducked, "a reply cut short at 2.0 s": told[:2*audio.SpeakerRate],
	} {
		if _, breaks, _ := breaksIn(storyIn(speaker, undimmed), span{0, time.Minute}, length); strings.Join(breaks, "; ") != want {
			t.Errorf("found %q, want %q", breaks, want)
		}
	}

	interruption := trial{clip: clip{speech: span{800 * ms, 1200 * ms}}}
	if o, ok := scoreInterruption(interruption, storyIn(ducked, undimmed)); !ok || o.MS == nil || *o.MS != 200 {
		t.Errorf("the duck scored %+v", o)
	}
	if o, ok := scoreInterruption(interruption, storyIn(told, undimmed)); !ok || o.MS != nil {
		t.Errorf("a reply that went on scored %+v", o)
	}
	if o, ok := scoreInterruption(interruption, []span{{0, 850 * ms}, {1000 * ms, 1100 * ms}}); !ok || o.MS == nil || *o.MS != 300 {
		t.Errorf("a duck that let go too soon scored %+v", o)
	}
}

func TestATargetIsAgainstTheBetterPeerAndNeedsEveryAnswer(t *testing.T) {
	run := func(contestant string, times ...int64) result {
		r := result{Scenario: "plain", Contestant: contestant}
		for _, time := range times {
			r.Outcomes = append(r.Outcomes, outcome{MS: &time})
		}
		return r
	}
	all := results{run(ours, 900, 1000, 5000), run(pipecat, 4000)}
	if v := all.ratio("", "plain", 0.5); !math.IsNaN(v.value) {
		t.Errorf("with a peer lacking: %+v", v)
	}
	all.put(run(liveKit, 2000))
	if v := all.ratio("", "plain", 0.5); v.value != 0.5 || v.missed() || !all.ratio("", "plain", 0.49).missed() {
		t.Errorf("with both peers: %+v", v)
	}
	all[0].Outcomes[2].MS = nil
	if v := all.ratio("", "plain", 0.5); !v.missed() {
		t.Errorf("with a question unanswered: %+v", v)
	}
}
