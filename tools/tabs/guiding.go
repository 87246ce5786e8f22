package tabs

import (
	"context"
	"time"

	"github.com/voiceagent/voiceagent/tools"
)

// A Guide shows the user where to act.
type Guide interface{}

func (h *Hands) guidingTools() []tools.Tool { return nil }

// pointAt returns a plan's Show for a control.
func (h *Hands) pointAt(int, string) func(context.Context, string, time.Duration) { return nil }
