package offscreen_test

import (
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/voiceagent/voiceagent/internal/audio"
	"github.com/voiceagent/voiceagent/offscreen"
)

// BenchmarkListening reports the share of a core that Go spends on an open microphone.
func BenchmarkListening(b *testing.B) {
	r := newRig(b)
	open(b, r.browser, offscreen.Devices{})
	speech := slices.Repeat(words(), 10)
	before := processorTime(b)
	for b.Loop() {
		r.card.Microphone.Say(speech, audio.MicrophoneRate)
	}
	b.ReportMetric(100*float64(processorTime(b)-before)/float64(b.Elapsed()), "%core")
}

func processorTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	must(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
