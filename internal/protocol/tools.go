package protocol

import "github.com/voiceagent/voiceagent/internal/rpc"

// ToolRun runs one tool through the gate, for the command line.
var ToolRun = method[ToolCall, ToolResult](Host, "tool.run", rpc.Bulk)

// A ToolCall is a request to run a tool.
type ToolCall struct {
	Name      string `json:"name"`
	Arguments string `json:"arguments"` // JSON
	UserWords string `json:"userWords"` // what the user has said, if a model makes the call
	ByUser    bool   `json:"byUser"`    // the user wrote the call
}

// A ToolResult is a tool's output.
type ToolResult struct {
	Text string `json:"text"`
}
