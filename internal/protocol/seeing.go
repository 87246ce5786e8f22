package protocol

import (
	"github.com/voiceagent/voiceagent/internal/rpc"
	"github.com/voiceagent/voiceagent/tools/tabs"
)

// These carry the methods of [tabs.Seer], which says what each must do.
var (
	PageSnapshot = method[PageIn, tabs.Page](Extension, "page.snapshot", rpc.Bulk)
)

// PageIn names a tab. Zero stands for the active one.
type PageIn struct {
	Tab int `json:"tab"`
}

// A PageRef names a control in a tab.
type PageRef struct {
	Tab int    `json:"tab"`
	Ref string `json:"ref"`
}
