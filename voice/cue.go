package voice

import (
	"math"

	"github.com/voiceagent/voiceagent/internal/audio"
)

// The notes lie above the pitch that the detector takes for a voice, so their echo starts no turn.
var cues = map[Cue]struct {
	hertz        []float64
	milliseconds int // of each note
	peak         float64
}{
	CueDone:   {[]float64{1976}, 70, 0.07},
	CueFailed: {[]float64{1760, 1480}, 160, 0.15},
	CueAwake:  {[]float64{1568, 2093}, 80, 0.1},
	CueAsleep: {[]float64{2093, 1760, 1568}, 110, 0.08},
}

func (c Cue) samples() (samples []int16) {
	cue := cues[c]
	length := SpeakerRate * cue.milliseconds / 1000
	for _, hertz := range cue.hertz {
		for i := range length {
			progress := float64(i) / float64(length)
			envelope := min(1, progress*20) * (1 - progress) * (1 - progress)
			samples = append(samples, audio.Quantize(cue.peak*envelope*math.Sin(2*math.Pi*hertz*float64(i)/SpeakerRate)))
		}
	}
	return samples
}
