package offscreen_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/voiceagent/voiceagent/extension"
	"github.com/voiceagent/voiceagent/internal/browsertest"
)

// workletScope runs the player one block at a time, with no sound card to blur the result.
const workletScope = `
	globalThis.sampleRate = 24000;
	globalThis.AudioWorkletProcessor = class { port = { postMessage: (n) => (this.reported = n) } };
	globalThis.registerProcessor = (_, Player) => {
		globalThis.run = (orders) => {
			const player = new Player();
			return orders.map((order) => {
				const output = new Float32Array(order.render ?? 0);
				if (order.render) player.process([], [[output]]);
				else player.port.onmessage({ data: order.samples ? { ...order, samples: Int16Array.from(order.samples) } : order });
				return { output: [...output].map((x) => x * 0x8000), reported: player.reported ?? 0 };
			});
		};
	};`

// Clips may come twice, after a change of transport, and before or after the flush that they belong behind.
func checkPlayer(t *testing.T, chromium *browsertest.Browser) {
	files, err := extension.Files()
	must(t, err)
	page := chromium.Open("about:blank")
	page.Eval(workletScope+string(files["offscreen/player.worklet.js"]), nil)

	const block, settled = 128, 600 // the smoothing of a jump has died away after this many samples
	sample := func(position int) float64 { return math.Round(9000 + 8000*math.Sin(float64(position)/20)) }
	type expectation struct {
		from, playing, flowing int // the block's first position, how much of it is audio, and how much came unbroken before
		drained                bool
	}
	random := rand.New(rand.NewPCG(1, 2))
	var orders []map[string]any
	expected := map[int]expectation{}
	var playhead, end, flowing int
	flush := func(to int) {
		if to > playhead {
			playhead, end, flowing = to, max(end, to), 0
		}
	}
	for range 3000 {
		switch random.IntN(30) {
		case 0:
			to := max(0, playhead+random.IntN(1500)-750)
			orders = append(orders, map[string]any{"flushTo": to})
			flush(to)
		case 1, 2, 3, 4, 5, 6:
			at := max(0, end-random.IntN(600)+30)
			samples := make([]float64, 1+random.IntN(1200))
			for i := range samples {
				samples[i] = sample(at + i)
			}
			orders = append(orders, map[string]any{"at": at, "samples": samples})
			if at > end {
				flush(at)
			}
			end = max(end, at+len(samples))
		default:
			playing := min(block, end-playhead)
			expected[len(orders)] = expectation{playhead, playing, flowing, playing > 0 && playhead+playing == end}
			orders = append(orders, map[string]any{"render": block})
			if playhead, flowing = playhead+playing, flowing+playing; playing < block {
				flowing = 0
			}
		}
	}

	script, err := json.Marshal(orders)
	must(t, err)
	var results []struct {
		Output   []float64
		Reported int
	}
	page.Eval(fmt.Sprintf("run(%s)", script), &results)
	var last float64
	var exact int
	for i, result := range results {
		want := expected[i]
		for j, got := range result.Output {
			if math.Abs(got-last) > 1000 {
				t.Fatalf("order %d: a click from %.0f to %.0f", i, last, got)
			}
			last = got
			if j < want.playing && want.flowing+j > settled {
				if exact++; got != sample(want.from+j) {
					t.Fatalf("order %d: played %v at %d, want %v", i, got, want.from+j, sample(want.from+j))
				}
			}
		}
		if lag := want.from + want.playing - result.Reported; want.playing > 0 && (lag < 0 || lag >= 480 || want.drained && lag != 0) {
			t.Fatalf("order %d: the reported playhead is %d samples behind", i, lag)
		}
	}
	if exact == 0 {
		t.Error("no sample was compared")
	}
}
