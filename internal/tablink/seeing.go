package tablink

import (
	"context"

	"github.com/voiceagent/voiceagent/internal/protocol"
	"github.com/voiceagent/voiceagent/tools/tabs"
)

func (l link) Snapshot(ctx context.Context, tab int) (tabs.Page, error) {
	return call(ctx, l, protocol.PageSnapshot, protocol.PageIn{Tab: tab})
}
