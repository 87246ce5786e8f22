package chatgpt

import (
	"context"
	"net/http"
	"time"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/internal/remote"
)

const (
	// The version is the oldest of Codex for which the catalog lists GPT-6.
	catalogPath    = "models?client_version=0.155.0"
	maxCatalogSize = 8 << 20

	// warmFor spares a private service a request at every call of Warm.
	warmFor = 4 * time.Minute
)

// Models lists the models that the account is offered.
func (r *Reasoner) Models(ctx context.Context) ([]engine.Model, error) {
	var catalog struct {
		Models []struct {
			Slug       string `json:"slug"`
			Name       string `json:"display_name"`
			Visibility string `json:"visibility"`
		} `json:"models"`
	}
	err := r.client.Get(ctx, catalogPath, maxCatalogSize, &catalog)
	if refusal := remote.Rejected(err); refusal != nil && refusal.Status == http.StatusNotFound {
		return nil, &engine.Error{Kind: engine.Refused, Cause: refusal, Message: "ChatGPT has no list of models at this address. Answers do not need one, and a model can still be chosen by name."}
	} else if err != nil {
		return nil, explain(err)
	}
	var models []engine.Model
	for _, m := range catalog.Models {
		if m.Slug != "" && (m.Visibility == "" || m.Visibility == "list") {
			models = append(models, engine.Model{ID: m.Slug, Name: m.Name, Price: "included in your plan"})
		}
	}
	return models, nil
}

// InEffect returns the model that answers, which is the fallback once that has taken over. There is no voice.
func (r *Reasoner) InEffect(context.Context) (model, voice string, err error) {
	return r.model(), "", nil
}

// Warm implements [engine.Warmer]. Answers do not need the catalog, so a refusal of it is no failure.
func (r *Reasoner) Warm(ctx context.Context) error {
	if time.Since(time.Unix(r.warmed.Load(), 0)) < warmFor {
		return nil
	}
	if _, err := r.Models(ctx); err != nil && (remote.Rejected(err) == nil || remote.Is(err, engine.BadKey)) {
		return err
	}
	r.warmed.Store(time.Now().Unix())
	return nil
}
