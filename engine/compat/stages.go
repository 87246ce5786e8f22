package compat

import (
	"context"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/internal/oai"
	"github.com/voiceagent/voiceagent/internal/prompt"
)

// A Transcriber is an [engine.Transcriber] and an [engine.Warmer].
type Transcriber struct {
	stage
	language string
}

// Transcriber returns the listening stage. An empty model means the default.
// language is a tag such as "en", or empty for the server to detect it.
func (c *Client) Transcriber(model, language string) *Transcriber {
	return &Transcriber{stage{client: c, name: listen, wanted: choice{model: model}}, language}
}

// Transcribe implements [engine.Transcriber].
func (t *Transcriber) Transcribe(ctx context.Context, samples []int16) (engine.Transcript, error) {
	c, err := t.choose(ctx)
	if err != nil {
		return engine.Transcript{}, err
	}
	transcript, err := t.client.api.Transcribe(ctx, c.model, t.language, samples)
	return transcript, t.reconsider(err)
}

// A Reasoner is an [engine.Reasoner] and an [engine.Warmer].
type Reasoner struct {
	stage
	immediate bool
}

// Reasoner returns the reasoning stage. An empty model means the default. With
// immediate, the model is asked not to think first, or as little as it allows.
func (c *Client) Reasoner(model string, immediate bool) *Reasoner {
	return &Reasoner{stage{client: c, name: reason, wanted: choice{model: model}}, immediate}
}

// Reason implements [engine.Reasoner].
func (r *Reasoner) Reason(ctx context.Context, req engine.Request, write func(string)) (engine.Reply, error) {
	c, err := r.choose(ctx)
	if err != nil {
		return engine.Reply{}, err
	}
	preset := r.client.preset
	how := oai.Chat{
		Model:     c.model,
		Fields:    oai.Fields{"stream_options": oai.Fields{"include_usage": true}},
		Echo:      preset.echo,
		Reasoning: preset.unhurried,
	}
	if preset.inspect != nil {
		// The user may load the model anew at any time, and asking costs a millisecond.
		traits, err := preset.inspect(ctx, r.client.root, c.model)
		if err == nil {
			how.NoTools = !traits.CallsTools
		} else if preset.truncates {
			traits.Context = usualContext
		}
		how.Window = prompt.Window{Model: c.model, Tokens: traits.Context, Unchecked: preset.truncates, Notice: r.client.notice}
	}
	if r.immediate {
		how.Reasoning = preset.immediate
	}
	if preset.tokenField != "" {
		how.Fields[preset.tokenField] = oai.MaxTokens(r.immediate)
	}
	reply, err := r.client.api.Reason(ctx, how, req, write)
	return reply, r.reconsider(err)
}

// A Speaker is an [engine.Speaker] and an [engine.Warmer].
type Speaker struct{ stage }

// Speaker returns the speaking stage. An empty model means the default. A voice
// that is empty, or known not to be the model's, gives way to one of its own.
func (c *Client) Speaker(model, voice string) *Speaker {
	return &Speaker{stage{client: c, name: speak, wanted: choice{model, voice}}}
}

// Speak implements [engine.Speaker].
func (s *Speaker) Speak(ctx context.Context, text string, play func(engine.Audio) error) error {
	c, err := s.choose(ctx)
	if err != nil {
		return err
	}
	preset := s.client.preset
	how := oai.Speech{Model: c.model, Voice: c.voice, Formats: preset.formats, MaxInput: preset.maxInput, Fields: preset.speechFields}
	return s.reconsider(s.client.api.Speak(ctx, how, text, play))
}
