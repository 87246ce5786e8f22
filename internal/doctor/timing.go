package doctor

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/internal/audio"
	"github.com/voiceagent/voiceagent/internal/config"
	"github.com/voiceagent/voiceagent/internal/remote"
	"github.com/voiceagent/voiceagent/internal/stages"
)

// A trial gives a stage one small job. It calls output when the first result comes.
type trial func(ctx context.Context, stage *stages.Stage, output func()) (detail string, err error)

// timeStages has the voice say a sentence, the transcriber hear it, and the model answer a question.
func timeStages(ctx context.Context, plan stages.Plan, report func(Check)) {
	if !plan.Live() { // a call listens and speaks by itself
		timeSpeech(ctx, plan, report)
	}
	report(timeStage(ctx, plan, config.Reason, askQuestion))
}

func timeSpeech(ctx context.Context, plan stages.Plan, report func(Check)) {
	speech := make([]int16, engine.ListenRate) // silence, if the voice fails

	report(timeStage(ctx, plan, config.Speak, func(ctx context.Context, s *stages.Stage, output func()) (string, error) {
		sample, err := s.Sample(ctx, output)
		if err == nil && len(sample.Samples) > 0 {
			speech = audio.Resample(sample.Samples, sample.Rate, engine.ListenRate)
		}
		return "spoke a sentence", err
	}))
	report(timeStage(ctx, plan, config.Listen, func(ctx context.Context, s *stages.Stage, _ func()) (string, error) {
		transcript, err := s.Transcriber().Transcribe(ctx, speech)
		return fmt.Sprintf("heard %.80q", transcript.Text), err
	}))
}

func askQuestion(ctx context.Context, s *stages.Stage, output func()) (string, error) {
	question := engine.Message{Role: engine.RoleUser, Text: "What is the capital of France? Answer in one word."}
	reply, err := s.Reasoner().Reason(ctx, engine.Request{Messages: []engine.Message{question}}, func(text string) {
		if text != "" {
			output()
		}
	})
	return fmt.Sprintf("answered %.80q%s", reply.Message.Text, describeModel(ctx, s)), err
}

func describeModel(ctx context.Context, s *stages.Stage) string {
	traits, ok := s.Traits(ctx)
	switch {
	case !ok:
		return ""
	case traits.CallsTools:
		return fmt.Sprintf(". It calls tools, and has a context of %d tokens", traits.Context)
	default:
		return fmt.Sprintf(". It cannot call tools, so it answers from a page's text but cannot act. It has a context of %d tokens", traits.Context)
	}
}

func timeStage(ctx context.Context, plan stages.Plan, name string, try trial) Check {
	failed := func(err error) Check { return Check{Name: name, Status: Fail, Detail: err.Error()} }
	if err := plan.Ready(name); err != nil {
		return failed(err)
	}
	var notices sync.Map
	stage, err := plan.Choice(name).Open(func(message string) { notices.Store(message, true) })
	if err != nil {
		return failed(err)
	}
	defer stage.Close()
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()
	warming, stopWarming := context.WithTimeout(ctx, 30*time.Second)
	_ = stage.Warm(warming) // a session warms its stages too; a failure shows in the trial
	stopWarming()

	start := time.Now()
	elapsed := sync.OnceValue(func() time.Duration { return time.Since(start) })
	detail, err := try(ctx, stage, func() { elapsed() })
	if remote.Is(err, engine.NotSetUp) && stage.Provider == stages.Ollama && stage.Model == "" {
		return Check{Name: name, Status: Warn, Detail: "Commands, dictation and reading work, but questions need a model. " + err.Error()}
	}
	if err != nil {
		return failed(err)
	}
	check := Check{Name: name, Status: OK, Millis: max(1, elapsed().Milliseconds())}
	model, _ := stage.InEffect(ctx)
	check.Detail = strings.Join([]string{stage.Server(ctx), model, detail}, " ")
	for notice := range notices.Range {
		check.Detail += fmt.Sprint(". ", notice)
	}
	return check
}
