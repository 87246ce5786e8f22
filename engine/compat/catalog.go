package compat

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"regexp"
	"strings"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/internal/remote"
)

const maxListSize = 8 << 20

type listed struct {
	ID     string  `json:"id"`
	Name   string  `json:"display_name"`
	Task   string  `json:"task"`
	Voices []voice `json:"voices"`
}

// A voice is listed as a string or as an object.
type voice string

func (v *voice) UnmarshalJSON(data []byte) error {
	var object struct{ ID, Name string }
	if json.Unmarshal(data, &object) != nil {
		return json.Unmarshal(data, (*string)(v))
	}
	*v = voice(cmp.Or(object.ID, object.Name))
	return nil
}

func names(voices []voice) []string {
	var out []string
	for _, v := range voices {
		out = append(out, string(v))
	}
	return out
}

// The API does not say what a model is for, so its name must.
var (
	unusable = regexp.MustCompile(`(?i)embed|rerank|moderation|guard|dall-e|image|sora|veo-|realtime|-live|diarize|davinci|babbage|turbo-instruct|codex|deep-research|computer-use|(gpt|4o|mini|native)-audio`)
	embeds   = regexp.MustCompile(`(?i)embed|rerank`)
	listens  = regexp.MustCompile(`(?i)whisper|transcribe|parakeet|speech-recognition|\b(stt|asr)\b`)
	speaks   = regexp.MustCompile(`(?i)tts|kokoro|piper|orpheus|text-to-speech`)
)

func (m listed) stage() string {
	switch words := cmp.Or(m.Task, m.ID); {
	case unusable.MatchString(words):
		return ""
	case listens.MatchString(words):
		return listen
	case speaks.MatchString(words):
		return speak
	default:
		return reason
	}
}

func (c *Client) list(ctx context.Context) ([]listed, error) {
	if err := c.requireKey(); err != nil {
		return nil, err
	}
	var reply struct{ Data []listed }
	err := c.api.Get(ctx, "models", maxListSize, &reply)
	return reply.Data, err
}

func hasNoList(err error) bool {
	r := remote.Rejected(err)
	return r != nil && (r.Status == http.StatusNotFound || r.Status == http.StatusMethodNotAllowed)
}

// models lists the server's models that suit a stage.
func (c *Client) models(ctx context.Context, stage string) ([]engine.Model, error) {
	all, err := c.list(ctx)
	if err != nil && !hasNoList(err) {
		return nil, err
	}
	var models []engine.Model
	for _, m := range all {
		// A server with one job has no other kind of model, whatever it calls them,
		// except for embeddings: LM Studio comes with one.
		if m.ID != "" && (m.stage() == stage || len(c.preset.Stages) == 1 && !c.preset.NeedsKey && !embeds.MatchString(m.ID)) {
			id := strings.TrimPrefix(m.ID, "models/") // Gemini's
			models = append(models, engine.Model{ID: id, Name: cmp.Or(m.Name, id), Voices: names(m.Voices)})
		}
	}
	return models, nil
}

// voices returns a model's voices, given those that the server has for all its models.
func (c *Client) voices(model engine.Model, shared []string) []string {
	switch {
	case len(model.Voices) > 0:
		return model.Voices
	case c.preset.voices != nil:
		return c.preset.voices(model.ID)
	default:
		return shared
	}
}

// sharedVoices returns nothing if the server cannot list them; few can.
func (c *Client) sharedVoices(ctx context.Context) []string {
	var reply struct{ Voices []voice }
	if !c.preset.voiceRoute || c.api.Get(ctx, "audio/voices", maxListSize, &reply) != nil {
		return nil
	}
	return names(reply.Voices)
}
