package toolbox

import (
	"context"
	"errors"

	"github.com/voiceagent/voiceagent/internal/config"
	"github.com/voiceagent/voiceagent/internal/control"
	"github.com/voiceagent/voiceagent/internal/protocol"
	"github.com/voiceagent/voiceagent/internal/rendezvous"
	"github.com/voiceagent/voiceagent/tools"
)

// Remote runs tools in the host of the browser last focused, through its gate.
// With no browser running, it runs those that need none itself.
type Remote struct {
	Home config.Home
}

// Begin implements [Runner].
func (r Remote) Begin(ctx context.Context, task string) {
	_, _ = control.Call(ctx, r.Home, protocol.TaskBegin, protocol.Task{ID: task}) // a missing browser shows in the first call
}

// Run implements [Runner].
func (r Remote) Run(ctx context.Context, call tools.Call) (tools.Result, error) {
	output, err := control.Call(ctx, r.Home, protocol.ToolRun, protocol.ToolCall(call))
	if errors.Is(err, rendezvous.ErrNoHost) {
		return NewLocal(r.Home, nil, nil).Run(ctx, call)
	}
	result := tools.Result{Text: output.Text}
	for _, image := range output.Images {
		result.Images = append(result.Images, tools.Image(image))
	}
	return result, received(err)
}

// Serve answers [protocol.ToolRun].
func (l *Local) Serve(ctx context.Context, call protocol.ToolCall) (protocol.ToolResult, error) {
	output, err := l.Run(ctx, tools.Call(call))
	result := protocol.ToolResult{Text: output.Text}
	for _, image := range output.Images {
		result.Images = append(result.Images, protocol.Image(image))
	}
	return result, sendable(err)
}
