package compat

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/internal/remote"
)

// usualContext is what LM Studio loads a model with unless told otherwise, in tokens.
const usualContext = 4096

// An inspector asks a server's own API about a model. It fails for any other kind of server.
type inspector func(ctx context.Context, root *remote.Client, model string) (engine.Traits, error)

// Traits describes the model in effect. Only llama.cpp and LM Studio can, so it
// also tells them from another server at their address.
func (r *Reasoner) Traits(ctx context.Context) (engine.Traits, error) {
	if r.client.preset.inspect == nil {
		return engine.Traits{}, undescribed(r.client.root)
	}
	c, err := r.choose(ctx)
	if err != nil {
		return engine.Traits{}, err
	}
	traits, err := r.client.preset.inspect(ctx, r.client.root, c.model)
	return traits, r.reconsider(err)
}

func undescribed(root *remote.Client) error {
	return remote.Errorf(engine.Refused, "%s does not describe its model.", root.Name())
}

func inspectLlamaCpp(ctx context.Context, root *remote.Client, model string) (engine.Traits, error) {
	var props struct {
		Slot struct {
			Context int `json:"n_ctx"`
		} `json:"default_generation_settings"`
		Template string          `json:"chat_template"`
		Caps     map[string]bool `json:"chat_template_caps"`
	}
	// A server with one model ignores the name.
	if err := root.Get(ctx, "props?model="+url.QueryEscape(model), maxListSize, &props); err != nil {
		return engine.Traits{}, err
	}
	if props.Slot.Context <= 0 {
		return engine.Traits{}, undescribed(root)
	}
	// Given tools that its template has no place for, it drops them without a word.
	callsTools, known := props.Caps["supports_tools"]
	if !known {
		callsTools = strings.Contains(props.Template, "tools")
	}
	return engine.Traits{Context: props.Slot.Context, CallsTools: callsTools}, nil
}

func inspectLMStudio(ctx context.Context, root *remote.Client, model string) (engine.Traits, error) {
	var list struct {
		Data []struct {
			ID           string
			Longest      int `json:"max_context_length"`
			Loaded       int `json:"loaded_context_length"`
			Capabilities []string
		}
	}
	if err := root.Get(ctx, "api/v0/models", maxListSize, &list); err != nil {
		return engine.Traits{}, err
	}
	for _, m := range list.Data {
		if m.ID == model && m.Longest > 0 {
			return engine.Traits{Context: cmp.Or(m.Loaded, min(m.Longest, usualContext)), CallsTools: slices.Contains(m.Capabilities, "tool_use")}, nil
		}
	}
	return engine.Traits{}, undescribed(root)
}
