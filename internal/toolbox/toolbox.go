// Package toolbox joins the tool registry to the engine, which do not know each other.
package toolbox

import (
	"context"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/tools"
	"github.com/voiceagent/voiceagent/tools/tabs"
)

// NewRegistry returns every tool of the product. With nil for both, the tools can only be listed.
func NewRegistry(browser tabs.Browser, approver tools.Approver) *tools.Registry {
	return tools.NewRegistry(approver, tabs.New(browser).Tools()...)
}

// A Runner passes a call through a registry, in this process or another.
type Runner func(context.Context, tools.Call) (string, error)

// For returns the tools as the model sees them.
func For(run Runner) engine.Toolbox {
	box := toolbox{run: run}
	for _, info := range NewRegistry(nil, nil).List() {
		box.tools = append(box.tools, engine.Tool{Name: info.Name, Description: info.Description, Parameters: info.Schema})
	}
	return box
}

type toolbox struct {
	tools []engine.Tool
	run   Runner
}

func (t toolbox) Tools(context.Context) []engine.Tool { return t.tools }

func (t toolbox) Run(ctx context.Context, call engine.Call, userWords string) (string, error) {
	return t.run(ctx, tools.Call{Name: call.Name, Arguments: call.Arguments, UserWords: userWords})
}
