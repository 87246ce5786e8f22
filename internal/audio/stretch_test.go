package audio

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestStretchingChangesThePaceAndKeepsThePitch(t *testing.T) {
	const hertz = 150
	tone := make([]int16, SpeakerRate)
	for i := range tone {
		tone[i] = Quantize(0.5 * math.Sin(2*math.Pi*hertz*float64(i)/SpeakerRate))
	}
	rapid.Check(t, func(t *rapid.T) {
		speed := rapid.Float64Range(0.5, 3).Draw(t, "speed")
		stretcher := NewStretcher(SpeakerRate, speed)
		var out []int16
		for piece := range slices.Chunk(tone, rapid.IntRange(1, 5000).Draw(t, "piece")) {
			out = append(out, stretcher.Write(piece)...)
		}
		out = append(out, stretcher.Flush()...)

		seconds := float64(len(out)) / SpeakerRate
		if math.Abs(seconds-1/speed) > 0.06 {
			t.Errorf("one second became %.3f", seconds)
		}
		cycles := 0.0
		for i := 1; i < len(out); i++ {
			if out[i-1] < 0 && out[i] >= 0 {
				cycles++
			}
			if step := math.Abs(float64(out[i]) - float64(out[i-1])); step > 800 {
				t.Fatalf("a click of %v at sample %d", step, i)
			}
		}
		if math.Abs(cycles/seconds-hertz) > 4 {
			t.Errorf("the pitch became %.1f Hz", cycles/seconds)
		}
	})
}
