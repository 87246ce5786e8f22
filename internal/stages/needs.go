package stages

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/internal/assets"
	"github.com/voiceagent/voiceagent/internal/config"
)

// Needs lists what the named stages lack before they can run: downloads, programs,
// keys and addresses. It uses no network. [assets.Store.Meet] meets those that are Automatic.
func (p Plan) Needs(names ...string) []assets.Need {
	var needs []assets.Need
	add := func(need assets.Need) {
		if !slices.ContainsFunc(needs, func(n assets.Need) bool { return n.Title == need.Title }) {
			needs = append(needs, need)
		}
	}
	models := map[string]string{}
	for _, name := range names {
		switch c := p.Choice(name); {
		case c.inProcess:
			models[name] = c.Model
		case c.check() != nil:
			add(assets.Need{Title: "An address for " + c.Title, Advice: c.check().Error()})
		case c.hosted && c.Key == "":
			add(assets.Need{Title: "A key for " + c.Title, Advice: "To add one from a terminal, run:", Command: "voiceagent login " + c.Provider})
		}
	}
	files, err := p.Store.Needs(models[config.Listen], models[config.Speak])
	if err != nil {
		add(assets.Need{Title: "A local model that exists", Advice: err.Error()})
	}
	return append(files, needs...)
}

// Ready returns an error that names the named stages' needs, if they have any.
func (p Plan) Ready(names ...string) error {
	var titles []string
	for _, need := range p.Needs(names...) {
		titles = append(titles, need.Title)
	}
	if len(titles) == 0 {
		return nil
	}
	return fmt.Errorf("VoiceAgent is not set up yet. Still needed: %s.", strings.Join(titles, "; "))
}

// AllNeeds adds to Needs a model on Ollama, which it asks for. A session can
// start without one, and then says aloud how to add it.
func (p Plan) AllNeeds(ctx context.Context) []assets.Need {
	needs := p.Needs(config.Stages...)
	choice := p.Choice(config.Reason)
	if choice.Provider != Ollama {
		return needs
	}
	stage, err := choice.Open(nil)
	if err != nil {
		return needs // which has the bad address
	}
	defer stage.Close()
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	_, _, err = stage.Warmer.(cataloged).InEffect(ctx)
	if failure, ok := errors.AsType[*engine.Error](err); ok {
		needs = append(needs, assets.Need{Title: "A model to answer questions", Advice: failure.Message})
	}
	return needs
}
