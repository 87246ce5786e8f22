package main

import (
	"fmt"
	"io"
	"runtime"
	"text/tabwriter"
	"time"
)

type report struct {
	ours, theirs   score
	noise, digits  tally
	numbers        numbers
	tickDelay      time.Duration
	resident, peak float64
}

func (s score) median() time.Duration { return percentile(s.times, 50) }

func (s score) errorPercent() float64 { return 100 * float64(s.errors) / float64(s.words) }

// print reports whether every target was met.
func (r report) print(out io.Writer) bool {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	defer w.Flush()
	allMet := true
	row := func(name, format string, values ...any) {
		fmt.Fprintf(w, "%s\t%s\n", name, fmt.Sprintf(format, values...))
	}
	target := func(text string, met bool) string {
		if allMet = allMet && met; met {
			return "(met: " + text + ")"
		}
		return "(MISSED: " + text + ")"
	}

	ratio := float64(r.ours.median()) / float64(r.theirs.median())
	row("Machine", "%s/%s, %d cores", runtime.GOOS, runtime.GOARCH, runtime.GOMAXPROCS(0))
	row("Median time, VoiceAgent", "%d ms", r.ours.median().Milliseconds())
	row("Median time, faster-whisper", "%d ms", r.theirs.median().Milliseconds())
	row("Ratio", "%.2f %s", ratio, target("at most 1/3", ratio <= 1.0/3))
	row("Word errors, VoiceAgent", "%.1f%% %s", r.ours.errorPercent(), target("at most 4%", r.ours.errorPercent() <= 4))
	row("Word errors, faster-whisper", "%.1f%%", r.theirs.errorPercent())
	row("Noise clips that became words", "%d of %d %s", r.noise.worded, r.noise.clips, target("none", r.noise.worded == 0))
	row("Spoken digits taken for noise", "%d of %d", r.digits.clips-r.digits.worded, r.digits.clips)
	digits := func(name string, p picks) {
		row(name, "%d of %d right, %d wrong %s", p.right, p.clips, p.wrong, target("90% right", 10*p.right >= 9*p.clips))
	}
	digits("Digits, 10 numbers expected", r.numbers.ofTen)
	digits("Digits, 60 numbers expected", r.numbers.ofSixty)
	falsePicks := func(name string, p picks) {
		row(name, "%d of %d %s", p.wrong, p.clips, target("none", p.wrong == 0))
	}
	falsePicks("Noise clips that became a number", r.numbers.noise)
	falsePicks("Other words that became a number", r.numbers.otherWords)
	row("Audio tick delay, 99th percentile", "%.1f ms", r.tickDelay.Seconds()*1000)
	if r.peak == 0 {
		row("Resident, Whisper and Piper", "not measured on this system")
	} else {
		row("Resident, Whisper and Piper", "%.0f MB, peak %.0f MB %s", r.resident, r.peak, target("under 500 MB", r.peak < 500))
	}
	return allMet
}
