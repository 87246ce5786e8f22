package stages

import (
	"context"
	"slices"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/internal/config"
)

// An Alternative is an engine other than GPT-Live, and the setting that chooses it.
type Alternative struct {
	Title      string // as it follows "Switch to"
	Key, Value string
}

// Alternative returns an engine that is set up, and may work where a call has
// failed in this way. It asks only the servers of a local language model.
func (p Plan) Alternative(ctx context.Context, failure engine.Kind) (Alternative, bool) {
	candidates := []Alternative{{"OpenRouter", "engine", OpenRouter}, {"the local engine", "engine", localEngine}}
	if failure == engine.Offline {
		slices.Reverse(candidates)
	}
	if failure != engine.BadKey {
		at := 0
		if failure == engine.Offline || failure == engine.NoCredit {
			at = len(candidates)
		}
		candidates = slices.Insert(candidates, at, Alternative{"ChatGPT with local speech", "chatgpt.live", "false"})
	}
	for _, a := range candidates {
		settings, _ := p.Settings.With(a.Key, a.Value) // each is a valid setting
		settings, _, err := reconcile(p, settings, a.Key)
		if err != nil {
			continue
		}
		other, err := newPlan(p.Home, settings, p.saved)
		if err != nil || other.Ready(config.Stages...) != nil {
			continue
		}
		if reason := other.Choice(config.Reason); reason.Provider != Ollama || reason.findModel(ctx) == nil {
			return a, true
		}
	}
	return Alternative{}, false
}
