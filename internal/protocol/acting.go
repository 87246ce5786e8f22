package protocol

import (
	"github.com/voiceagent/voiceagent/internal/rpc"
	"github.com/voiceagent/voiceagent/tools/tabs"
)

// These carry the methods of [tabs.Actor], which says what each must do.
var (
	PageInspect = method[PageRef, tabs.Inspection](Extension, "page.inspect", rpc.Bulk)
	PageClick   = method[tabs.Target, tabs.Outcome](Extension, "page.click", rpc.Bulk)
)
