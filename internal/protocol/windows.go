package protocol

import (
	"github.com/voiceagent/voiceagent/internal/rpc"
	"github.com/voiceagent/voiceagent/tools/tabs"
)

// These carry the methods of [tabs.Navigator], which says what each must do.
var (
	PageTab      = method[PageIn, tabs.Tab](Extension, "page.tab", rpc.Bulk)
	PageNavigate = method[PageVisit, tabs.Page](Extension, "page.navigate", rpc.Bulk)
)

// A PageVisit is an address to open in a tab.
type PageVisit struct {
	Tab int    `json:"tab"`
	URL string `json:"url"`
}
