package stages

import (
	"context"
	"sync"
	"time"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/internal/config"
	"github.com/voiceagent/voiceagent/vad"
	"github.com/voiceagent/voiceagent/voice"
)

// warmInterval is under the idle timeout of common servers.
const warmInterval = 30 * time.Second

// A Chain is a set of stages that are kept warm until it is closed. It is not
// safe for concurrent use.
type Chain struct {
	hooks  Hooks
	names  []string
	plan   Plan
	stages map[string]*warmStage
}

// Hooks connect a [Chain] to its user. Any may be nil.
type Hooks struct {
	Toolbox engine.Toolbox

	// Notice is told what the user should know, from any goroutine.
	Notice func(message string)

	// Settled is told, from any goroutine, which model a stage turned out to use.
	Settled func(stage, model string)
}

type warmStage struct {
	*Stage
	ready chan struct{} // closed after the first try at warming
	stop  func()
}

// NewChain opens the named stages of a plan and starts to warm them.
func NewChain(plan Plan, hooks Hooks, names ...string) (*Chain, error) {
	c := &Chain{hooks: hooks, names: names, stages: map[string]*warmStage{}}
	return c, c.Update(plan, func(voice.Settings) {})
}

// Update moves to another plan, reopening only the stages that differ. It calls
// apply with the new settings before it closes the old stages. After an error nothing has changed.
func (c *Chain) Update(plan Plan, apply func(voice.Settings)) error {
	opened := map[string]*Stage{}
	for _, name := range c.names {
		if old := c.stages[name]; old != nil && old.Choice == plan.Choice(name) {
			continue
		}
		stage, err := plan.Choice(name).Open(c.hooks.Notice)
		if err != nil {
			for _, s := range opened {
				s.Close()
			}
			return err
		}
		opened[name] = stage
	}
	for name, stage := range opened {
		if old := c.stages[name]; old != nil {
			defer old.stop()
		}
		c.stages[name] = c.keepWarm(stage)
	}
	c.plan = plan
	apply(c.Settings())
	return nil
}

func (c *Chain) keepWarm(s *Stage) *warmStage {
	ctx, cancel := context.WithCancel(context.Background())
	ready := make(chan struct{})
	var wg sync.WaitGroup
	wg.Go(func() {
		for first := true; ctx.Err() == nil; first = false {
			// A failure here shows again, with its cue, in the first turn that needs the stage.
			if s.Warm(ctx) == nil && c.hooks.Settled != nil {
				model, _ := s.InEffect(ctx)
				c.hooks.Settled(s.Stage, model)
			}
			if first {
				close(ready)
			}
			select {
			case <-time.After(warmInterval):
			case <-ctx.Done():
			}
		}
	})
	return &warmStage{s, ready, func() {
		cancel()
		wg.Wait()
		s.Close()
	}}
}

// AwaitWarm waits until each stage has been warmed once, or ctx ends.
func (c *Chain) AwaitWarm(ctx context.Context) {
	for _, s := range c.stages {
		select {
		case <-s.ready:
		case <-ctx.Done():
		}
	}
}

// Close closes every stage.
func (c *Chain) Close() {
	for _, s := range c.stages {
		s.stop()
	}
}

// Settings returns the chain as a voice session takes it.
func (c *Chain) Settings() voice.Settings {
	s := c.plan.Settings
	settings := voice.Settings{
		Detector: c.plan.Detector(),
		Loop: engine.Loop{
			Reasoner:     c.stages[config.Reason].Reasoner(),
			Toolbox:      c.hooks.Toolbox,
			Instructions: c.plan.instructions(),
			Limits: engine.Limits{
				Steps: s.Int("limits.steps"),
				Time:  time.Duration(s.Int("limits.seconds")) * time.Second,
				Spend: s.Float("limits.spend"),
			},
		},
	}
	if stage := c.stages[config.Listen]; stage != nil {
		settings.Transcriber = stage.Transcriber()
	}
	if stage := c.stages[config.Speak]; stage != nil {
		settings.Speaker = stage.Speaker()
	}
	return settings
}

// Detector returns the voice detector's settings.
func (p Plan) Detector() vad.Config {
	return vad.Config{Sensitivity: float64(p.Settings.Int("audio.sensitivity"))/50 - 1}
}
