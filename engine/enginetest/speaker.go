package enginetest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/voiceagent/voiceagent/engine"
)

const speakerText = "Good morning. The kettle is on."

// TestSpeaker checks stage against the contract of [engine.Speaker].
func TestSpeaker(t *testing.T, stage engine.Speaker) {
	t.Run("Audio", func(t *testing.T) {
		if err := speak(t.Context(), stage); err != nil {
			t.Error(err)
		}
	})

	t.Run("PlayFails", func(t *testing.T) {
		unplugged, plays := errors.New("the speaker is unplugged"), 0
		err := stage.Speak(t.Context(), speakerText, func(engine.Audio) error { plays++; return unplugged })
		if !errors.Is(err, unplugged) || plays != 1 {
			t.Errorf("got %v after %d plays, want play's error after one", err, plays)
		}
	})

	t.Run("CancelledWhilePlaying", func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		plays := 0
		err := stage.Speak(ctx, speakerText, func(engine.Audio) error { plays++; cancel(); return nil })
		if finished := err == nil && plays == 1; !finished && !errors.Is(err, context.Canceled) {
			t.Errorf("got %v after %d plays, want the context's error", err, plays)
		}
	})

	testShared(t, stage, func(ctx context.Context) error { return speak(ctx, stage) })
}

// speak makes one call and checks what holds for all speech.
func speak(ctx context.Context, stage engine.Speaker) error {
	var pieces []engine.Audio
	var copies [][]int16
	caller, strayed := goroutine(), false
	err := stage.Speak(ctx, speakerText, func(piece engine.Audio) error {
		strayed = strayed || goroutine() != caller
		pieces, copies = append(pieces, piece), append(copies, slices.Clone(piece.Samples))
		return nil
	})
	if err != nil {
		return err
	}
	if strayed {
		return errors.New("play was called on another goroutine")
	}
	audible := false
	for i, piece := range pieces {
		switch {
		case len(piece.Samples) == 0:
			return fmt.Errorf("piece %d is empty", i)
		case piece.Rate <= 0 || piece.Rate != pieces[0].Rate:
			return fmt.Errorf("piece %d is at %d Hz, and the first at %d Hz", i, piece.Rate, pieces[0].Rate)
		case !slices.Equal(piece.Samples, copies[i]):
			return fmt.Errorf("piece %d changed after it was played", i)
		}
		audible = audible || slices.Max(piece.Samples) > 100
	}
	if !audible {
		return errors.New("nothing audible was played")
	}
	return nil
}
