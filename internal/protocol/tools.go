package protocol

import "github.com/voiceagent/voiceagent/internal/rpc"

// The messages about tools.
var (
	// ToolRun runs one tool through the gate, for the command line or the popup.
	ToolRun = method[ToolCall, ToolResult](Host, "tool.run", rpc.Bulk)

	// TaskBegin binds a task of the command line's to the active tab.
	TaskBegin = method[Task, None](Host, "task.begin", rpc.Urgent)

	// SoundCheck says how long the browser's tabs have been silent, while a question is open.
	SoundCheck = method[None, Silence](Extension, "sound.check", rpc.Urgent)
)

// A ToolCall is a request to run a tool.
type ToolCall struct {
	Name      string `json:"name"`
	Arguments string `json:"arguments"`           // JSON
	ByUser    bool   `json:"byUser,omitempty"`    // the user wrote the call
	Label     string `json:"label,omitempty"`     // what the user called the control, in a command
	UserWords string `json:"userWords,omitempty"` // what the user has said, if a model makes the call
	Task      string `json:"task,omitempty"`
}

// A ToolResult is a tool's output.
type ToolResult struct {
	Text   string  `json:"text"`
	Images []Image `json:"images,omitempty"`
}

// An Image is a picture, as a file holds it.
type Image struct {
	MediaType string `json:"mediaType"`
	Data      []byte `json:"data"`
}

// A Task is all the calls made for one request.
type Task struct {
	ID string `json:"id"`
}

// Silence is the time since any tab last made a sound.
type Silence struct {
	Millis int64 `json:"millis"`
}
