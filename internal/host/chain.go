package host

import (
	"cmp"
	"context"
	"sync"

	"github.com/voiceagent/voiceagent/internal/config"
	"github.com/voiceagent/voiceagent/internal/protocol"
	"github.com/voiceagent/voiceagent/internal/stages"
	"github.com/voiceagent/voiceagent/internal/toolbox"
	"github.com/voiceagent/voiceagent/voice"
)

// A chain is a conversation that listens, reasons and speaks in three stages.
type chain struct {
	host    *host
	link    *link
	session *voice.Session

	mu     sync.Mutex
	stages *stages.Chain // nil once closed
}

func (c *chain) run(ctx context.Context, started func()) error {
	h := c.host
	plan, err := h.showPlan()
	if err != nil {
		return mendedIn(protocol.FixSettings, err)
	}
	if err := plan.Ready(config.Stages...); err != nil {
		return mendedIn(protocol.FixSetup, err)
	}
	// The stages warm up while the microphone opens.
	hooks := stages.Hooks{Toolbox: toolbox.For(h.tools), Notice: h.board.notice, Settled: c.showModel}
	if c.stages, err = stages.NewChain(plan, hooks, config.Stages...); err != nil {
		return mendedIn(protocol.FixSettings, err)
	}
	defer c.closeStages()
	if c.link, err = h.openLink(ctx, plan); err != nil {
		return err
	}
	defer c.link.close()

	c.session = voice.NewSession(voice.Config{Settings: c.stages.Settings(), Device: c.link, OnEvent: c.show})
	c.show(voice.StateChanged{State: voice.Listening})
	started()
	if err := c.session.Run(ctx); err != nil {
		return cmp.Or(c.link.Err(), err) // the link knows better why it ended
	}
	return nil
}

func (c *chain) closeStages() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.stages.Close()
	c.stages = nil
}

func (c *chain) mute(ctx context.Context, muted bool) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.stages == nil {
		return voice.ErrEnded
	}
	if err := c.link.Mute(ctx, muted); err != nil {
		return err
	}
	c.session.Mute(muted)
	c.host.board.update(func(v *view) { v.Muted = muted })
	return nil
}

func (c *chain) ask(ctx context.Context, q voice.Question) (string, error) {
	return c.session.Ask(ctx, q)
}

func (c *chain) update(ctx context.Context, plan stages.Plan) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.stages == nil {
		return nil
	}
	if err := plan.Ready(config.Stages...); err != nil {
		return mendedIn(protocol.FixSetup, err)
	}
	if err := c.stages.Update(plan, c.session.Update); err != nil {
		return mendedIn(protocol.FixSettings, err)
	}
	return c.link.follow(ctx, plan)
}

func (c *chain) show(event voice.Event) {
	board := c.host.board
	switch e := event.(type) {
	case voice.Level:
		board.level(e.Level, e.Threshold)
	case voice.StateChanged:
		board.update(func(v *view) { v.State = string(e.State) })
	case voice.Heard:
		if !e.Answer {
			board.update(func(v *view) { v.Heard, v.reply, v.Problem = e.Turn, "", nil })
		}
	case voice.Drafted:
		board.update(func(v *view) { v.reply = e.Text })
	case voice.ToolStarted:
		board.update(func(v *view) { v.Tool = e.Name })
	case voice.ToolFinished:
		board.update(func(v *view) { v.Tool = "" })
	case voice.Timing:
		c.host.log.Info("answered", "transcript", e.Transcript, "text", e.FirstText, "audio", e.FirstAudio)
	case voice.Failed:
		c.host.report(e.Err)
	}
}

func (c *chain) showModel(stage, model string) {
	c.host.board.update(func(v *view) {
		for i := range v.Places {
			if v.Places[i].Stage == stage {
				v.Places[i].Model = model
			}
		}
	})
}
