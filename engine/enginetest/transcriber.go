package enginetest

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/voiceagent/voiceagent/engine"
)

// TestTranscriber checks stage against the contract of [engine.Transcriber].
// speech is a recording at [engine.ListenRate] whose transcript must hold
// words, case and punctuation aside.
func TestTranscriber(t *testing.T, stage engine.Transcriber, speech []int16, words string) {
	transcribe := func(ctx context.Context) error {
		samples := slices.Clone(speech)
		got, err := stage.Transcribe(ctx, samples)
		switch {
		case err != nil:
			return err
		case !slices.Equal(samples, speech):
			return fmt.Errorf("the samples of %q were modified", words)
		case !holdsWords(got.Text, words):
			return fmt.Errorf("heard %q, want it to hold %q", got.Text, words)
		case got.Text != strings.TrimSpace(got.Text):
			return fmt.Errorf("%q has space around it", got.Text)
		case got.Cost < 0:
			return fmt.Errorf("the cost is %v", got.Cost)
		}
		return nil
	}

	t.Run("Words", func(t *testing.T) {
		if err := transcribe(t.Context()); err != nil {
			t.Error(err)
		}
	})

	t.Run("NoWords", func(t *testing.T) {
		for _, n := range []int{0, 1, engine.ListenRate} {
			if got, err := stage.Transcribe(t.Context(), make([]int16, n)); got.Text != "" || err != nil {
				t.Errorf("%d samples of silence gave %q, %v; want no text and no error", n, got.Text, err)
			}
		}
	})

	testShared(t, stage, transcribe)
}
