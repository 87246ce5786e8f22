package host

import (
	"context"
	"errors"
	"time"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/internal/protocol"
	"github.com/voiceagent/voiceagent/internal/stages"
)

// searchTime bounds the search for a local language model to offer.
const searchTime = 3 * time.Second

// A callFailure is one that another engine may not have.
type callFailure struct{ error }

func (f callFailure) Unwrap() error { return f.error }

// offerAlternative adds another engine to a call's problem, if one is set up and the problem still shows.
func (h *host) offerAlternative(problem *protocol.Problem, kind engine.Kind) {
	ctx, cancel := context.WithTimeout(h.ctx, searchTime)
	defer cancel()
	plan, err := stages.Load(h.home)
	if err != nil {
		return
	}
	if other, found := plan.Alternative(ctx, kind); found {
		offer := *problem
		offer.Alternative = other.Title
		h.board.update(func(v *view) {
			if v.Problem == problem {
				v.Problem, v.alternative = &offer, other
			}
		})
	}
}

func (h *host) switchEngine(ctx context.Context) error {
	var other stages.Alternative
	var muted bool
	h.board.update(func(v *view) { other, muted = v.alternative, v.Muted })
	if other.Key == "" {
		return errors.New("No other engine is on offer now. Choose one in the options.")
	}
	h.microphone.release(talking)
	// The popup that asked may close at once.
	if _, err := h.setSetting(h.ctx, protocol.Setting{Key: other.Key, Value: other.Value}); err != nil {
		h.report(mendedIn(protocol.FixSettings, err))
		return err
	}
	_, err := h.talk(outset{muted: muted}).listening(ctx)
	return err
}
