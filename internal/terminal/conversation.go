package terminal

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/voiceagent/voiceagent/internal/config"
	"github.com/voiceagent/voiceagent/internal/stages"
	"github.com/voiceagent/voiceagent/internal/toolbox"
	"github.com/voiceagent/voiceagent/voice"
)

// A Conversation is what Ask and Talk share.
type Conversation struct {
	Home    config.Home
	Console Console
	JSON    bool // print one event a line
}

func (c Conversation) transcript() transcript {
	return transcript{console: c.Console, json: c.JSON, start: time.Now()}
}

// openChain opens the named stages, with the tabs of a running browser for tools.
func (c Conversation) openChain(names ...string) (*stages.Chain, error) {
	plan, err := stages.Load(c.Home)
	if err != nil {
		return nil, err
	}
	if needs := plan.Needs(names...); len(needs) == 1 && !needs[0].Automatic {
		return nil, fmt.Errorf("%w %s", plan.Ready(names...), strings.TrimSpace(needs[0].Advice+" "+needs[0].Command))
	} else if len(needs) > 0 {
		return nil, fmt.Errorf("%w Run `voiceagent setup`.", plan.Ready(names...))
	}
	return stages.NewChain(plan, stages.Hooks{
		Notice:  func(message string) { c.Console.Warn("%s", message) },
		Toolbox: toolbox.For(toolbox.Remote{Home: c.Home}),
	}, names...)
}

// fail tells a program that reads the events about a failure outside any turn.
func (t transcript) fail(err error) error {
	if err != nil {
		t.print(voice.Failed{Err: err})
	}
	return err
}

// Ask holds one typed turn and prints the answer.
func (c Conversation) Ask(ctx context.Context, text string) error {
	out := c.transcript()
	out.bare = true
	chain, err := c.openChain(config.Reason)
	if err != nil {
		return out.fail(err)
	}
	defer chain.Close()

	running, stop := context.WithCancel(ctx)
	defer stop()
	var failure error
	thinking := false
	session := voice.NewSession(voice.Config{Settings: chain.Settings(), OnEvent: func(event voice.Event) {
		out.print(event)
		switch e := event.(type) {
		case voice.Failed:
			failure = e.Err
		case voice.StateChanged:
			if thinking && e.State == voice.Listening {
				stop()
			}
			thinking = e.State == voice.Thinking
		}
	}})
	refusal := make(chan error, 1)
	go func() {
		err := session.Send(text)
		if err != nil {
			stop()
		}
		refusal <- err
	}()
	err = session.Run(running)
	if err = cmp.Or(err, <-refusal); ctx.Err() != nil {
		return ctx.Err()
	}
	return cmp.Or(out.fail(err), failure)
}
