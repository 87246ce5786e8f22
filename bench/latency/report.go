package main

import (
	"fmt"
	"io"
	"math"
	"strings"
	"text/tabwriter"
)

var titles = map[string]string{ours: "VoiceAgent", pipecat: "Pipecat", liveKit: "LiveKit Agents"}

func (r *result) title() string { return strings.TrimSpace(titles[r.Contestant] + " " + r.Version) }

// print writes the runs and then the targets, and reports whether none was missed.
func (all results) print(out io.Writer) (met bool) {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	defer w.Flush()
	var remarks []string
	fmt.Fprintln(w, "\nScenario\tContestant\tMedian\tp95\tTimed\tCut off\tExtra requests\tAudio in\tAudio out")
	for _, s := range scenarios {
		for _, contestant := range s.contestants {
			r := all.find(s.name, contestant)
			if r == nil {
				continue
			}
			for _, remark := range append(r.Notes, r.Faults...) {
				remarks = append(remarks, fmt.Sprintf("%s, %s: %s", s.name, contestant, remark))
			}
			if len(r.Outcomes) > 0 {
				r.printRow(w, s)
			}
		}
	}
	if len(remarks) > 0 {
		fmt.Fprintf(w, "\n%s\n", strings.Join(remarks, "\n"))
	}

	met = true
	fmt.Fprintln(w, "\nMeasure\tResult\tAt most\t")
	for _, v := range all.verdicts() {
		show := func(x float64) string {
			if math.IsNaN(x) {
				return "-"
			}
			return fmt.Sprintf(v.format, x)
		}
		word := ""
		if v.missed() {
			word, met = "MISSED "+v.flaw, false
		} else if v.judged() {
			word = "met"
		}
		fmt.Fprintf(w, "%s\t%s\t%s\t%s\n", v.measure, show(v.value), show(v.limit), word)
	}
	return met
}

func (r *result) printRow(w io.Writer, s scenario) {
	who := r.title()
	if r.reused {
		who += " (earlier)"
	}
	fmt.Fprintf(w, "%s\t%s\t%.0f ms\t%.0f ms\t%d of %d\t", s.title, who, r.median(), r.quantile(0.95), len(r.times()), len(r.Outcomes))
	if s.name == "interrupt" {
		fmt.Fprintln(w, "\t\t\t")
		return
	}
	fmt.Fprintf(w, "%.0f%%\t%+.0f%%\t%.2f×\t%.2f×\n", 100*r.cutOffRate(), 100*r.extraRequests(), r.transcribed(), r.synthesized())
}
