package stages

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/internal/config"
	"github.com/voiceagent/voiceagent/vad"
	"github.com/voiceagent/voiceagent/voice"
)

// warmInterval is under the idle timeout of common servers.
const warmInterval = 30 * time.Second

// spare is the chain's name for local Whisper beside a listening stage that is elsewhere.
const spare = "spare"

// A Chain is a set of stages that are kept warm until it is closed. It is not
// safe for concurrent use.
type Chain struct {
	hooks  Hooks
	names  []string
	plan   Plan
	stages map[string]*warmStage
	heat   heat
}

// A heat says which stages are kept warm.
type heat int

const (
	cold heat = iota
	localOnly
	everywhere
)

// Hooks connect a [Chain] to its user. Any may be nil.
type Hooks struct {
	Toolbox engine.Toolbox
	Router  voice.Router
	Glance  func(context.Context) string

	// Notice is told what the user should know, from any goroutine.
	Notice func(message string)

	// Settled is told, from any goroutine, which model a stage turned out to use.
	Settled func(stage, model string)

	// Changed is told, from any goroutine, that [Chain.Settings] has changed by itself.
	Changed func()
}

type warmStage struct {
	*Stage
	ready  chan struct{} // closed after the first try at warming; nil before that starts
	cool   func()        // stops the warming; nil unless it is going on
	broken atomic.Bool   // it is the spare, and would not load
}

// NewChain opens the named stages of a plan. None is warmed before [Chain.Warm].
func NewChain(plan Plan, hooks Hooks, names ...string) (*Chain, error) {
	c := &Chain{hooks: hooks, names: names, stages: map[string]*warmStage{}}
	return c, c.Update(plan, func(voice.Settings) {})
}

// Update moves to another plan, reopening only the stages that differ. It calls
// apply with the new settings before it closes the old stages. After an error nothing has changed.
func (c *Chain) Update(plan Plan, apply func(voice.Settings)) error {
	next := map[string]*warmStage{}
	for name, choice := range c.choices(plan) {
		if old := c.stages[name]; old != nil && old.Choice == choice {
			next[name] = old
			continue
		}
		stage, err := choice.Open(c.hooks.Notice)
		if err != nil {
			closeAllBut(next, c.stages)
			return err
		}
		stage.expectTools(c.hooks.Toolbox)
		next[name] = &warmStage{Stage: stage}
	}
	defer closeAllBut(c.stages, next)
	c.plan, c.stages = plan, next
	c.tend()
	apply(c.Settings())
	return nil
}

func (c *Chain) choices(plan Plan) map[string]Choice {
	choices := map[string]Choice{}
	for _, name := range c.names {
		choices[name] = plan.Choice(name)
	}
	if listen, ok := choices[config.Listen]; ok && !listen.Local {
		if whisper, needs := plan.localListener(); len(needs) == 0 {
			choices[spare] = whisper
		}
	}
	return choices
}

func closeAllBut(stages, kept map[string]*warmStage) {
	for name, s := range stages {
		if kept[name] != s {
			s.stopWarming()
			s.Close()
		}
	}
}

// Warm keeps the stages warm from now on. While asleep, those on other machines get no request.
func (c *Chain) Warm(asleep bool) {
	if c.heat = everywhere; asleep {
		c.heat = localOnly
	}
	c.tend()
}

// tend warms the stages that should be warm, and no others.
func (c *Chain) tend() {
	for name, s := range c.stages {
		wanted := c.heat == everywhere || c.heat == localOnly && s.Local
		if name == spare { // which otherwise loads when it is first used
			wanted = wanted && (c.heat == localOnly || c.plan.Settings.Bool("listen.draft"))
		}
		if !wanted {
			s.stopWarming()
		} else if s.cool == nil {
			s.keepWarm(func(ctx context.Context, err error) { c.warmed(ctx, name, s, err) })
		}
	}
}

func (c *Chain) warmed(ctx context.Context, name string, s *warmStage, err error) {
	switch {
	case ctx.Err() != nil:
	case name == spare:
		if broken := err != nil; s.broken.Swap(broken) != broken && c.hooks.Changed != nil {
			c.hooks.Changed()
		}
	case err != nil: // it shows again, with its cue, in the first turn that needs the stage
	case c.hooks.Settled != nil:
		model, _ := s.InEffect(ctx)
		c.hooks.Settled(name, model)
	}
}

func (s *warmStage) keepWarm(warmed func(context.Context, error)) {
	ctx, cancel := context.WithCancel(context.Background())
	ready := make(chan struct{})
	var wg sync.WaitGroup
	wg.Go(func() {
		tried := sync.OnceFunc(func() { close(ready) })
		defer tried()
		for ctx.Err() == nil {
			warmed(ctx, s.Warm(ctx))
			tried()
			select {
			case <-time.After(warmInterval):
			case <-ctx.Done():
			}
		}
	})
	s.ready, s.cool = ready, func() {
		cancel()
		wg.Wait()
	}
}

func (s *warmStage) stopWarming() {
	if s.cool != nil {
		s.cool()
		s.cool = nil
	}
}

// AwaitWarm waits until each stage that is being warmed has been once, or ctx ends.
func (c *Chain) AwaitWarm(ctx context.Context) {
	for _, s := range c.stages {
		if s.cool == nil {
			continue
		}
		select {
		case <-s.ready:
		case <-ctx.Done():
		}
	}
}

// Close closes every stage.
func (c *Chain) Close() { closeAllBut(c.stages, nil) }

// Settings returns the chain as a voice session takes it.
func (c *Chain) Settings() voice.Settings {
	s := c.plan.Settings
	settings := voice.Settings{
		Detector: c.plan.Detector(),
		Router:   c.hooks.Router,
		Progress: progressIn(c.plan.Book()),
		Patience: time.Duration(s.Int("turn.patience_ms")) * time.Millisecond,
		Speed:    s.Float("speak.speed"),
		Loop: engine.Loop{
			Toolbox:      c.hooks.Toolbox,
			Instructions: instructionsIn(c.plan.language()),
			Limits: engine.Limits{
				Steps: s.Int("limits.steps"),
				Time:  time.Duration(s.Int("limits.seconds")) * time.Second,
				Spend: s.Float("limits.spend"),
			},
		},
	}
	if stage := c.stages[config.Reason]; stage != nil {
		settings.Loop.Reasoner = stage.Reasoner()
	}
	if s.Bool("reason.see_page") {
		settings.Glance = c.hooks.Glance
	}
	if stage := c.stages[config.Listen]; stage != nil {
		if settings.Transcriber = stage.Transcriber(); stage.Local {
			settings.Local, settings.FreeListening = settings.Transcriber, true
		}
	}
	if stage := c.stages[spare]; stage != nil && !stage.broken.Load() {
		settings.Local, settings.Draft = stage.Transcriber(), s.Bool("listen.draft")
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
