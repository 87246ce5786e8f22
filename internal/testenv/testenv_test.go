package testenv

import (
	"slices"
	"testing"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestWordErrorRate(t *testing.T) {
	for _, c := range []struct {
		want, got string
		rate      float64
	}{
		{"It's a well-known fact.", "its a well known FACT", 0},
		{"a b c d", "a x c d", 0.25},
		{"a b c d", "b c d e", 0.5},
		{"a b", "", 1},
		{"", "you", 1},
	} {
		if rate := WordErrorRate(c.want, c.got); rate != c.rate {
			t.Errorf("%q for %q: got %v, want %v", c.got, c.want, rate, c.rate)
		}
	}
}

func TestSpeechRepeats(t *testing.T) {
	if first := Speech(t, "Good morning."); len(first) == 0 || !slices.Equal(first, Speech(t, "Good morning.")) {
		t.Error("the same text gave other samples, or none")
	}
}
