package protocol

import (
	"github.com/voiceagent/voiceagent/internal/rpc"
	"github.com/voiceagent/voiceagent/tools/tabs"
)

// These carry the methods of [tabs.Browser], which says what each must do.
var (
	PageTab      = method[PageIn, PageIn](Extension, "page.tab", rpc.Bulk)
	PageSnapshot = method[PageIn, tabs.Page](Extension, "page.snapshot", rpc.Bulk)
	PageNavigate = method[PageVisit, tabs.Page](Extension, "page.navigate", rpc.Bulk)
	PageInspect  = method[PageRef, tabs.Inspection](Extension, "page.inspect", rpc.Bulk)
	PageClick    = method[tabs.Target, tabs.Outcome](Extension, "page.click", rpc.Bulk)
)

// PageIn names a tab. Zero stands for the active one.
type PageIn struct {
	Tab int `json:"tab"`
}

// A PageVisit is an address to open in a tab.
type PageVisit struct {
	Tab int    `json:"tab"`
	URL string `json:"url"`
}

// A PageRef names a control in a tab.
type PageRef struct {
	Tab int    `json:"tab"`
	Ref string `json:"ref"`
}
