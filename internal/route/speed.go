package route

import (
	"context"
	"slices"
	"strconv"

	"github.com/voiceagent/voiceagent/internal/phrase"
)

var speeds = []float64{0.5, 0.65, 0.8, 1, 1.2, 1.4, 1.7, 2, 2.5, 3}

// ChangeSpeed carries out [phrase.Faster], [phrase.Slower] or [phrase.NormalSpeed].
// It reports false if the speed is already at its limit.
func (e Env) ChangeSpeed(ctx context.Context, kind phrase.Kind) (changed bool, err error) {
	i, isStep := slices.BinarySearch(speeds, e.Settings().Float("speak.speed"))
	switch {
	case kind == phrase.NormalSpeed:
		i = slices.Index(speeds, 1)
	case kind == phrase.Slower:
		i--
	case isStep:
		i++
	}
	if i < 0 || i == len(speeds) {
		return false, nil
	}
	return true, e.Set(ctx, "speak.speed", strconv.FormatFloat(speeds[i], 'f', -1, 64))
}
