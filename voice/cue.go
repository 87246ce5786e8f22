package voice

import (
	"math"

	"github.com/voiceagent/voiceagent/internal/audio"
)

// failureCue returns two soft falling notes. They lie above the pitch that the
// detector takes for a voice, so their echo starts no turn.
func failureCue() []int16 {
	const noteLength = SpeakerRate * 16 / 100
	var samples []int16
	for _, hertz := range []float64{1760, 1480} {
		for i := range noteLength {
			progress := float64(i) / noteLength
			envelope := min(1, progress*20) * (1 - progress) * (1 - progress)
			samples = append(samples, audio.Quantize(0.15*envelope*math.Sin(2*math.Pi*hertz*float64(i)/SpeakerRate)))
		}
	}
	return samples
}
