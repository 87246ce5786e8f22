package doctor

import (
	"context"
	"fmt"
	"time"

	"github.com/voiceagent/voiceagent/internal/live"
	"github.com/voiceagent/voiceagent/internal/stages"
)

// checkCall places a silent GPT-Live call, and times it.
func checkCall(ctx context.Context, plan stages.Plan) Check {
	service, done := live.ServiceOf(plan.ChatGPT, plan.Settings)
	defer done()
	start := time.Now()
	if err := live.Probe(ctx, service); err != nil {
		return Check{Name: "call", Status: Fail, Detail: err.Error()}
	}
	return Check{
		Name: "call", Status: OK, Millis: max(1, time.Since(start).Milliseconds()),
		Detail: fmt.Sprintf("GPT-Live %s started a call with the voice %s", service.Model, service.Voice),
	}
}
