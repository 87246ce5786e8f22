package faults

import (
	"slices"
	"testing"
	"time"

	"github.com/voiceagent/voiceagent/internal/producttest"
	"github.com/voiceagent/voiceagent/internal/testenv"
)

func BenchmarkRecovery(b *testing.B) { timeRecoveries(b, newDesk(b, nil), killInEverySituation) }

// BenchmarkRecoveryWithLocalSpeech has each new host load Whisper and Piper.
func BenchmarkRecoveryWithLocalSpeech(b *testing.B) {
	d := newDesk(b, func(p *producttest.Product) {
		p.Env = append(p.Env, "VOICEAGENT_MODELS="+testenv.Store(b).Dir)
		p.Run("config", "set", "listen.provider", "whisper")
		p.Run("config", "set", "speak.provider", "piper")
	})
	timeRecoveries(b, d, func(d *desk) (times []time.Duration) {
		d.restart()
		for _, v := range victims {
			d.awaitWorkerKnows()
			_, took := d.survive(v)
			times = append(times, took)
		}
		return times
	})
}

func timeRecoveries(b *testing.B, d *desk, kill func(*desk) []time.Duration) {
	const limit = 3 * time.Second
	var times []time.Duration
	for b.Loop() {
		times = append(times, kill(d)...)
	}
	slices.Sort(times)
	worst := times[len(times)-1]
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(times[len(times)/2].Milliseconds()), "median-ms")
	b.ReportMetric(float64(worst.Milliseconds()), "worst-ms")
	if worst > limit {
		b.Errorf("a recovery took %v, over the limit of %v", worst, limit)
	}
}
