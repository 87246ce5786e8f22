// Package handsfree assembles a conversation: the engine's stages, and in front
// of the model the layers that handle attention, dictation, reading and commands.
package handsfree

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/voiceagent/voiceagent/internal/config"
	"github.com/voiceagent/voiceagent/internal/dictation"
	"github.com/voiceagent/voiceagent/internal/instant"
	"github.com/voiceagent/voiceagent/internal/phrase"
	"github.com/voiceagent/voiceagent/internal/reading"
	"github.com/voiceagent/voiceagent/internal/route"
	"github.com/voiceagent/voiceagent/internal/stages"
	"github.com/voiceagent/voiceagent/internal/toolbox"
	"github.com/voiceagent/voiceagent/voice"
)

// restTimeout keeps a slow page from holding up the end of a session.
const restTimeout = time.Second

// Config connects an [Agent] to its surroundings. Its functions are called from any goroutine.
type Config struct {
	Stages []string // without listening and speaking, the conversation is written
	Tools  toolbox.Runner

	// Set saves a setting, and has [Agent.Update] called.
	Set func(ctx context.Context, key, value string) error

	// These may be nil. See [stages.Hooks] and [route.Env].
	Notice   func(message string)
	Settled  func(stage, model string)
	Activity func(name string)
}

// An Agent is one conversation. Its methods are safe for concurrent use.
type Agent struct {
	layers route.Layer
	prefs  atomic.Pointer[prefs]

	mu      sync.Mutex
	chain   *stages.Chain  // nil once closed
	session *voice.Session // nil until Begin
}

// prefs are what the layers read of a plan.
type prefs struct {
	settings config.Settings
	book     *phrase.Book
}

// Open opens the stages and starts to warm them. The caller must close the agent.
func Open(plan stages.Plan, c Config) (*Agent, error) {
	a := &Agent{}
	a.prefs.Store(&prefs{plan.Settings, plan.Book()})
	env := route.Env{
		Settings: func() config.Settings { return a.prefs.Load().settings },
		Book:     func() *phrase.Book { return a.prefs.Load().book },
		Run:      c.Tools.Run,
		Set:      c.Set,
		Activity: func(name string) {
			if c.Activity != nil {
				c.Activity(name)
			}
		},
	}
	a.layers = dictation.New(env, reading.New(env, instant.New(env, route.Model{})))
	var err error
	a.chain, err = stages.NewChain(plan, stages.Hooks{
		Toolbox: toolbox.For(c.Tools), Glance: toolbox.Glance(c.Tools), Router: a.layers, Notice: c.Notice, Settled: c.Settled,
	}, c.Stages...)
	if err != nil {
		return nil, err
	}
	a.chain.Quiet(false)
	return a, nil
}

// AwaitWarm waits until each stage has been warmed once, or ctx ends.
func (a *Agent) AwaitWarm(ctx context.Context) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.chain.AwaitWarm(ctx)
}

// Begin makes the session, filling in c's settings. Call [Agent.Run] next, in place of the session's.
func (a *Agent) Begin(c voice.Config) *voice.Session {
	a.mu.Lock()
	defer a.mu.Unlock()
	c.Settings = a.chain.Settings()
	a.session = voice.NewSession(c)
	return a.session
}

// Run holds the conversation until ctx ends, which is not an error, or the device fails.
func (a *Agent) Run(ctx context.Context) error {
	err := a.session.Run(ctx)
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), restTimeout)
	defer cancel()
	a.layers.Rest(ctx)
	return err
}

// Update moves a conversation that has begun to another plan. After an error nothing has changed.
func (a *Agent) Update(plan stages.Plan) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.chain == nil {
		return nil
	}
	return a.chain.Update(plan, func(settings voice.Settings) {
		a.prefs.Store(&prefs{plan.Settings, plan.Book()})
		a.session.Update(settings)
	})
}

// Close closes the stages.
func (a *Agent) Close() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.chain.Close()
	a.chain = nil
}
