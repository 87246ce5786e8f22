package engine_test

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/voiceagent/voiceagent/engine"
)

// slowModel writes the number of each request after that request's delay, or fails then if it is negative.
func slowModel(requests *atomic.Int32, delays ...time.Duration) engine.Reasoner {
	hedging := engine.Policy{Service: "Acme", Stall: 8 * time.Second, Hedge: 2 * time.Second}
	return hedging.Reasoner(reasonerFunc(func(ctx context.Context, _ engine.Request, write func(string)) (engine.Reply, error) {
		n := requests.Add(1)
		delay := delays[min(int(n), len(delays))-1]
		select {
		case <-time.After(delay.Abs()):
		case <-ctx.Done():
			return engine.Reply{}, ctx.Err()
		}
		if delay < 0 {
			return engine.Reply{}, &engine.Error{Kind: engine.Refused}
		}
		write(fmt.Sprint(n))
		write(".")
		return engine.Reply{Message: engine.Message{Text: fmt.Sprint(n, ".")}}, nil
	}))
}

func TestALateRequestIsHedged(t *testing.T) {
	const s = time.Second
	for name, test := range map[string]struct {
		delays []time.Duration
		text   string
		takes  time.Duration
	}{
		"a prompt one is not":         {[]time.Duration{s}, "1.", s},
		"nor is a prompt refusal":     {[]time.Duration{-s}, "", s},
		"the second may win":          {[]time.Duration{time.Hour, s}, "2.", 3 * s},
		"so may the first":            {[]time.Duration{3 * s, 5 * s}, "1.", 3 * s},
		"one failure leaves the rest": {[]time.Duration{4 * s, -s}, "1.", 4 * s},
		"two fail the request":        {[]time.Duration{-4 * s, -s}, "", 4 * s},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var requests atomic.Int32
				var written strings.Builder
				start := time.Now()
				reply, err := slowModel(&requests, test.delays...).Reason(t.Context(), engine.Request{}, func(text string) { written.WriteString(text) })
				if written.String() != test.text || reply.Message.Text != test.text || (err != nil) != (test.text == "") {
					t.Errorf("wrote %q, and returned %q, %v; want %q", &written, reply.Message.Text, err, test.text)
				}
				if took := time.Since(start); took != test.takes || int(requests.Load()) != len(test.delays) {
					t.Errorf("%d requests took %v", requests.Load(), took)
				}
			})
		})
	}
}

func TestAModelThatIsAlwaysSlowIsHedgedOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var requests atomic.Int32
		model := slowModel(&requests, 3*time.Second)
		for range 5 {
			if _, err := model.Reason(t.Context(), engine.Request{}, func(string) {}); err != nil {
				t.Fatal(err)
			}
		}
		if requests.Load() != 6 {
			t.Errorf("5 turns made %d requests, want 6", requests.Load())
		}
	})
}
