package host

import (
	"context"

	"github.com/voiceagent/voiceagent/internal/audio"
	"github.com/voiceagent/voiceagent/internal/config"
	"github.com/voiceagent/voiceagent/internal/protocol"
	"github.com/voiceagent/voiceagent/internal/stages"
)

func (h *host) catalog(ctx context.Context, s protocol.Stage) (protocol.Catalog, error) {
	plan, err := stages.Load(h.home)
	if err != nil {
		return protocol.Catalog{}, err
	}
	c, err := plan.Catalog(ctx, s.Stage, h.board.notice)
	catalog := protocol.Catalog{Models: []protocol.Model{}, Model: c.Model, Voice: c.Voice}
	for _, m := range c.Models {
		catalog.Models = append(catalog.Models, protocol.Model{ID: m.ID, Name: m.Name, Price: m.Price, Voices: m.Voices})
	}
	return catalog, err
}

func (h *host) previewVoice(ctx context.Context, _ none) (protocol.Recording, error) {
	plan, err := stages.Load(h.home)
	if err != nil {
		return protocol.Recording{}, err
	}
	if err := plan.Ready(config.Speak); err != nil {
		return protocol.Recording{}, err
	}
	stage, err := plan.Choice(config.Speak).Open(h.board.notice)
	if err != nil {
		return protocol.Recording{}, err
	}
	defer stage.Close()
	sample, err := stage.Sample(ctx, func() {})
	return protocol.Recording{WAV: audio.WAV(sample.Samples, sample.Rate)}, err
}
