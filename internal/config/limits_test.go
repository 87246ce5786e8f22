package config

import (
	"fmt"
	"strings"
	"testing"

	"github.com/voiceagent/voiceagent/internal/limittest"
)

func TestLimits(t *testing.T) {
	for name, most := range map[string]int{
		"turn.patience_ms": 5000, "idle.minutes": 1440, "audio.sensitivity": 100, "limits.turns_per_minute": 600, "limits.steps": 200, "limits.seconds": 3600,
	} {
		limittest.Edge(t, most, fmt.Sprint("to ", most), func(n int) error {
			_, err := Settings{}.With(name, fmt.Sprint(n))
			return err
		})
	}
	limittest.Edge(t, 20_000, "20000 bytes", func(n int) error {
		_, err := Settings{}.With("dictation.vocabulary", limittest.Bytes(n))
		return err
	})
	limittest.Edge(t, 2000, "2000 names", func(n int) error {
		var file strings.Builder
		for i := range n {
			fmt.Fprintf(&file, "key%d = 1\n", i)
		}
		_, err := homeWith(t, file.String()).Settings()
		return err
	})
	limittest.Edge(t, 100, "line 2: a name is over the limit of 100 bytes", func(n int) error {
		_, err := homeWith(t, "[table]\n"+strings.Repeat("a", n)+" = 1").Settings()
		return err
	})
}
