package bench

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/voiceagent/voiceagent/internal/audio"
	"github.com/voiceagent/voiceagent/internal/browsertest"
	"github.com/voiceagent/voiceagent/internal/double"
	"github.com/voiceagent/voiceagent/internal/producttest"
	"github.com/voiceagent/voiceagent/internal/pulsetest"
	"github.com/voiceagent/voiceagent/internal/synth"
)

var (
	talkLength = flag.Duration("length", 30*time.Minute, "how long BenchmarkEndurance talks")
	talkSeed   = flag.Uint64("seed", 1, "the seed of BenchmarkEndurance's choices")
)

const (
	// slowestPace makes 300 turns in half an hour. A conversation that falls behind it goes on for longer.
	slowestPace = 6 * time.Second

	// Shares of the turns.
	toolShare, longShare, bargeInShare, murmurShare = 0.25, 0.5, 0.3, 0.1

	// latestBargeIn, from when a turn is taken, reaches over thinking, tools and most of the reply.
	latestBargeIn = 1800 * time.Millisecond

	// stuckAfter is far longer than any turn takes, even on a busy machine.
	stuckAfter = time.Minute
)

// BenchmarkEndurance holds one long spoken conversation through Chromium, with
// the side panel open. No turn may be lost, and nothing may grow.
func BenchmarkEndurance(b *testing.B) {
	c := startConversation(b)
	var readings []reading
	var early float64
	start := time.Now()
	defer func() { c.report(time.Since(start), readings) }() // of a run that got stuck, too
	for time.Since(start) < *talkLength || c.turns < int(*talkLength/slowestPace) {
		delay := c.exchange()
		readings = append(readings, c.read(delay))
		if early == 0 && time.Since(start) > *talkLength/parts {
			early = c.retained()
		}
	}
	judgeRetained(b, early, c.retained())
}

func (c *conversation) report(length time.Duration, readings []reading) {
	b := c.b
	if len(readings) == 0 {
		return
	}
	b.ReportMetric(0, "ns/op")
	fmt.Printf("%d turns in %v with seed %d: %d answered and %d interrupted, of %d that were talked over; %d murmurs; %d said again.\n",
		c.turns, length.Round(time.Second), *talkSeed, c.answered, c.turns-c.answered, c.bargeIns, c.murmurs, c.repeats)
	fmt.Printf("%d tool calls and %d summaries.\n", c.model.toolCalls.Load(), c.model.summaries.Load())
	judgeGrowth(b, readings)
	if 2*(c.turns-c.answered) < c.bargeIns {
		b.Error("most barge-ins interrupted nothing")
	}
	if c.model.toolCalls.Load() == 0 || c.model.summaries.Load() == 0 {
		b.Error("the run was too short for tools and a summary")
	}
}

// A conversation is the user's side.
type conversation struct {
	b         *testing.B
	random    *rand.Rand
	questions []clip
	model     *scriptedModel
	product   *producttest.Product
	panel     *browsertest.Page
	renderer  string // the extension's process

	card                *pulsetest.Card
	microphone, speaker *pulsetest.Recording

	turns, answered, bargeIns, murmurs, repeats int
}

func startConversation(b *testing.B) *conversation {
	c := &conversation{b: b, random: rand.New(rand.NewPCG(*talkSeed, 0)), model: &scriptedModel{b: b}}
	// Every one ends its turn after the same silence, so their delays can be compared.
	c.questions = slices.DeleteFunc(readClips(b), func(q clip) bool { return !strings.HasSuffix(q.words, "?") || q.end-q.start > 2*time.Second })
	if len(c.questions) == 0 {
		b.Fatal("the recorded speech has no question of up to two seconds")
	}
	c.card = pulsetest.StartOnOneClock(b)
	c.microphone, c.speaker = c.card.Microphone.Record(rate), c.card.Speaker.Record(rate)
	c.product = producttest.New(b).WithOpenRouter(double.New(b, c.model.config()))
	c.product.Run("config", "set", "limits.turns_per_minute", "600")
	steady := map[string]any{"audio-buffer-size": "4096"} // rides out a busy machine, and adds the same to every delay
	browser := c.product.Browser(steady, c.card.Env()...)
	browser.SetMicrophone("granted")

	// The real popup would need a debugger on the service worker, which keeps that from ever stopping.
	browser.Open(browsertest.Origin + "/popup/index.html").Click("#open-panel")
	c.panel = browser.Attach(browsertest.Origin + "/panel/")
	browser.Open(serveChapters(b))
	c.panel.Wait(`document.querySelector("#tab-chip").innerText.includes("Chapter")`)
	c.product.Run("session", "start")
	c.renderer = c.findRenderer()
	return c
}

// exchange runs from listening to listening: a question, and any that break in.
// It returns the delay of the answer, or zero unless the exchange was one plain turn.
func (c *conversation) exchange() (delay time.Duration) {
	c.microphone.Clear()
	c.speaker.Clear()
	first, repeats := c.turns+1, c.repeats
	last := c.ask()
	for c.random.Float64() < bargeInShare {
		c.dawdle()
		last = c.ask()
		c.bargeIns++
	}
	speechEnd := c.microphone.Start().Add(endOfSound(c.microphone.Samples()))
	if c.random.Float64() < murmurShare {
		c.dawdle()
		c.murmur()
	}
	c.await("listening", func() bool { return c.product.Status().State == "listening" })
	c.checkShown(first)

	sound, ok := firstSoundAfter(c.speaker, speechEnd)
	if !ok {
		c.b.Fatalf("the answer to turn %d made no sound", last.number)
	}
	if last.number > first || len(last.tools) > 0 || c.repeats > repeats {
		return 0
	}
	return sound.Sub(speechEnd)
}

func (c *conversation) dawdle() { time.Sleep(time.Duration(c.random.Int64N(int64(latestBargeIn)))) }

// ask speaks the next turn, and returns once the product has taken it.
func (c *conversation) ask() plannedTurn {
	c.turns++
	question := c.questions[c.random.IntN(len(c.questions))]
	turn := plannedTurn{number: c.turns, long: c.random.Float64() < longShare}
	if tools := errands[c.random.IntN(len(errands))]; c.random.Float64() < toolShare {
		turn.tools = tools
	}
	c.model.expect(turn, turn.label()+" "+question.words)

	// A busy machine can swallow speech, and so can an echo canceller. A person would say it again.
	for range 3 {
		c.say(question.samples[audio.Count(max(0, question.start-100*time.Millisecond), rate):audio.Count(question.end, rate)])
		if browsertest.Within(stuckAfter/6, func() bool { return strings.Contains(c.product.Status().Heard, turn.label()) }) {
			return turn
		}
		c.repeats++
	}
	c.b.Fatalf("turn %d was said three times and not taken: %s", turn.number, c.describe())
	return turn
}

// murmur makes a sound that pauses the reply, which must then go on to its end.
func (c *conversation) murmur() {
	if c.product.Status().State != "speaking" {
		return
	}
	c.murmurs++
	c.model.hear("")
	c.say(synth.Voice(300*time.Millisecond, -20))
}

// say ends with silence, since the card drops a stream's last moments.
func (c *conversation) say(speech []int16) {
	c.card.Microphone.Say(slices.Concat(speech, synth.Silence(200*time.Millisecond)), rate)
}

// checkShown has the panel account for each turn from first on. The last must be answered, and the others may be interrupted.
func (c *conversation) checkShown(first int) {
	type shownTurn struct{ State, Text string }
	var shown []shownTurn
	c.await("the panel to show its end", func() bool {
		c.panel.Eval(`[...document.querySelectorAll(".turn")].slice(-20).map(t => ({state: t.dataset.state, text: t.textContent.slice(0, 1000)}))`, &shown)
		return len(shown) > 0 && strings.Contains(shown[len(shown)-1].Text, plannedTurn{number: c.turns}.label()) &&
			!slices.ContainsFunc(shown, func(t shownTurn) bool { return t.State == "running" })
	})
	for number := first; number <= c.turns; number++ {
		turn := plannedTurn{number: number}
		asked := slices.DeleteFunc(slices.Clone(shown), func(t shownTurn) bool { return !strings.Contains(t.Text, turn.label()) })
		answered := slices.ContainsFunc(asked, func(t shownTurn) bool { return t.State == "done" && strings.Contains(t.Text, turn.answer()) })
		failed := slices.ContainsFunc(asked, func(t shownTurn) bool { return t.State == "failed" })
		switch {
		case len(asked) == 0, failed, number == c.turns && !answered:
			c.b.Errorf("turn %d was neither answered nor interrupted: %+v", number, asked)
		case answered:
			c.answered++
		}
	}
}

func (c *conversation) await(what string, done func() bool) {
	if !browsertest.Within(stuckAfter, done) {
		c.b.Fatalf("turn %d is stuck, waiting for %s: %s", c.turns, what, c.describe())
	}
}

func (c *conversation) describe() string {
	s := c.product.Status()
	return fmt.Sprintf("state %q, tool %q, attention %q, heard %q, problem %+v", s.State, s.Tool, s.Attention, s.Heard, s.Problem)
}

// firstSoundAfter returns when a recording first passed -40 dBFS after a moment.
func firstSoundAfter(r *pulsetest.Recording, moment time.Time) (at time.Time, ok bool) {
	samples := r.Samples()
	from := min(len(samples), audio.Count(max(0, moment.Sub(r.Start())), rate))
	i := slices.IndexFunc(samples[from:], func(s int16) bool { return s >= audible || s <= -audible })
	return r.Start().Add(audio.Duration(from+i, rate)), i >= 0
}
