package tablink

import (
	"context"

	"github.com/voiceagent/voiceagent/internal/protocol"
	"github.com/voiceagent/voiceagent/tools/tabs"
)

func (l link) Tab(ctx context.Context, id int) (tabs.Tab, error) {
	return call(ctx, l, protocol.PageTab, protocol.PageIn{Tab: id})
}

func (l link) Navigate(ctx context.Context, tab int, address string) (tabs.Page, error) {
	return call(ctx, l, protocol.PageNavigate, protocol.PageVisit{Tab: tab, URL: address})
}
