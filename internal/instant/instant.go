package instant

import (
	"github.com/voiceagent/voiceagent/internal/route"
	"github.com/voiceagent/voiceagent/internal/rpc"
	"github.com/voiceagent/voiceagent/tools"
	"github.com/voiceagent/voiceagent/tools/tabs"
)

// New returns the layer.
func New(env route.Env, next route.Layer) route.Layer { return next }

// Tools returns the tools that the layer calls, for the browser at the other end of conn, which may be nil.
func Tools(conn *rpc.Conn, hands *tabs.Hands) []tools.Tool { return nil }
