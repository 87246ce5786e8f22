package tablink

import (
	"context"

	"github.com/voiceagent/voiceagent/internal/protocol"
	"github.com/voiceagent/voiceagent/tools/tabs"
)

func (l link) Inspect(ctx context.Context, tab int, ref string) (tabs.Inspection, error) {
	return call(ctx, l, protocol.PageInspect, protocol.PageRef{Tab: tab, Ref: ref})
}

func (l link) Click(ctx context.Context, target tabs.Target) (tabs.Outcome, error) {
	return call(ctx, l, protocol.PageClick, target)
}
