package main

import (
	"fmt"
	"io"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/voiceagent/voiceagent/internal/audio"
	"github.com/voiceagent/voiceagent/vad"
)

// A report prints one table after another.
type report struct {
	w      *tabwriter.Writer
	missed bool
}

func newReport(out io.Writer) *report { return &report{w: tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)} }

func (r *report) row(format string, values ...any) { fmt.Fprintf(r.w, format+"\n", values...) }

func (r *report) endTable() {
	r.row("")
	_ = r.w.Flush() // there is nowhere else to say so
}

func (r *report) target(text string, met bool) string {
	if met {
		return "(met: " + text + ")"
	}
	r.missed = true
	return "(MISSED: " + text + ")"
}

func (c condition) String() string {
	if len(c.noise) == 0 {
		return c.name
	}
	return fmt.Sprintf("%g dB above %s", c.above, c.name)
}

func inKitchen(noise []int16, above float64) condition {
	return condition{name: "the kitchen", noise: noise, above: above}
}

func (r *report) frames(p *peer, corpus corpus, tuning bool) error {
	clips, kitchen := corpus.half(tuning)
	others, _ := corpus.half(!tuning)
	defer r.endTable()
	var labels []marks
	for _, c := range clips {
		m, err := p.silero(c.samples)
		if err != nil {
			return err
		}
		labels = append(labels, m)
	}
	r.row("Frame F1 on %d clips, model-labelled. WebRTC has its best mode for each figure.", len(clips))
	r.row("\tBy Silero\t\t\tBy clips.tsv\t\t\t")
	r.row("\tSegments\tLive\tWebRTC\tSegments\tLive\tWebRTC\t")
	recorded := []condition{{name: "Clean"}, inKitchen(kitchen, 20), inKitchen(kitchen, 10), inKitchen(kitchen, 5)}
	for i, c := range slices.Concat(recorded, madeNoises(10), []condition{babble(others, 10)}, otherRecordings()) {
		bySilero, byTable, err := compete(p, c, clips, labels)
		if err != nil {
			return err
		}
		met := func(c *contest) bool { return c.segments.f1() >= 0.9 && c.segments.f1() > c.bestWebRTC() }
		verdict := ""
		if i < len(recorded) {
			verdict = r.target("0.90, and ahead", met(bySilero) && met(byTable))
		}
		r.row("%v\t%v\t%v\t%s", c, bySilero, byTable, verdict)
	}
	return nil
}

func (r *report) falseTurns(kitchen []int16) {
	defer r.endTable()
	r.row("Noise alone\tLength\tOnsets\tTurns\tCost, of a core\t")
	hear := func(name string, noise []int16) (row string, turns int) {
		start, length := time.Now(), audio.Duration(len(noise), vad.Rate)
		h := listen(noise)
		cost := 100 * time.Since(start).Seconds() / length.Seconds()
		return fmt.Sprintf("%s\t%.0f s\t%d\t%d\t%.2f%%", name, length.Seconds(), len(h.onsets), h.turns, cost), h.turns
	}
	for _, gain := range []float64{-10, 0, 10, 20} {
		row, turns := hear(fmt.Sprintf("the kitchen, %+g dB", gain), amplify(kitchen, gain))
		r.row("%s\t%s", row, r.target("no turns", turns == 0))
	}
	for _, c := range madeNoises(0) {
		row, _ := hear(c.name, c.noise)
		r.row("%s\t", row)
	}
}

func (r *report) losses(c corpus) {
	defer r.endTable()
	r.row("In a session\tLost\tUnder half found\tOnset, median and 90%%\tLast pause, median and 90%%\t")
	row := func(name string, clips []clip, under condition) (string, outcome) {
		o := follow(under, clips)
		return fmt.Sprintf("%s, %v\t%d of %d\t%d\t%s\t%s", name, under, o.lost, len(clips), o.partial, spread(o.onset), spread(o.pause)), o
	}
	for _, under := range []condition{{name: "clean"}, inKitchen(c.kitchen, 20), inKitchen(c.kitchen, 10), inKitchen(c.kitchen, 5)} {
		text, o := row("Orders", c.orders, under)
		verdict := ""
		if under.above == 10 {
			verdict = r.target("under 5%", 20*(o.lost+o.partial) < len(c.orders))
		}
		r.row("%s\t%s", text, verdict)
	}
	for _, under := range []condition{{name: "clean"}, inKitchen(c.kitchen, 10)} {
		text, _ := row("Digits", c.digits, under)
		r.row("%s\t", text)
	}
}

func spread(times []time.Duration) string {
	if len(times) == 0 {
		return "none"
	}
	slices.Sort(times)
	return fmt.Sprintf("%d ms, %d ms", times[len(times)/2].Milliseconds(), times[len(times)*9/10].Milliseconds())
}
