// Package toolbox joins the tool registry to the engine, which do not know each other.
package toolbox

import (
	"context"
	"crypto/rand"
	"time"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/tools"
)

// beginTimeout keeps a slow browser from holding up the model. The task's first call then binds it.
const beginTimeout = 200 * time.Millisecond

// A Runner passes calls through a registry, in this process or another.
type Runner interface {
	Begin(ctx context.Context, task string)
	Run(ctx context.Context, call tools.Call) (tools.Result, error)
}

// For returns the tools as the model sees them.
func For(runner Runner) engine.Toolbox {
	box := toolbox{runner: runner}
	for _, info := range List() {
		box.tools = append(box.tools, engine.Tool{Name: info.Name, Description: info.Description, Parameters: info.Schema})
	}
	return box
}

type toolbox struct {
	tools  []engine.Tool
	runner Runner
}

func (t toolbox) Tools(context.Context) []engine.Tool { return t.tools }

func (t toolbox) Begin(ctx context.Context, userWords string) engine.Task {
	task := rand.Text()
	ctx, cancel := context.WithTimeout(ctx, beginTimeout)
	defer cancel()
	t.runner.Begin(ctx, task)

	return func(ctx context.Context, call engine.Call) (engine.Result, error) {
		output, err := t.runner.Run(ctx, tools.Call{Name: call.Name, Arguments: call.Arguments, UserWords: userWords, Task: task})
		result := engine.Result{Text: output.Text}
		for _, image := range output.Images {
			result.Images = append(result.Images, engine.Image(image))
		}
		return result, err
	}
}
