package openrouter

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/internal/remote"
)

// lateCatalogWait is how long a failed request waits to learn whether it guessed wrong.
const lateCatalogWait = 3 * time.Second

// A stage is what the three have in common: choosing a model from a catalog.
type stage struct {
	client       *Client
	catalog      *catalog
	model, voice string // as wanted
}

type choice struct {
	model model
	voice string
}

// Models returns this stage's catalog. With [Config.NoRetention], it holds only
// models that have a provider that stores no data.
func (s *stage) Models(ctx context.Context) ([]engine.Model, error) {
	models, err := s.catalog.get(ctx)
	if err != nil {
		return nil, err
	}
	described := make([]engine.Model, len(models))
	for i, m := range models {
		described[i] = s.catalog.describe(m)
	}
	return described, nil
}

// InEffect returns the model that a request would name now and, for speech, the
// voice. Like a request, it waits only briefly for the catalog.
func (s *stage) InEffect(ctx context.Context) (model, voice string, err error) {
	c, _, err := s.choose(ctx)
	return c.model.ID, c.voice, err
}

// Warm opens connections, checks the key and settles the model.
func (s *stage) Warm(ctx context.Context) error {
	if err := s.client.api.RequireKey(); err != nil {
		return err
	}
	s.catalog.refresh(catalogRest)
	if err := s.client.api.Warm(ctx, "key"); err != nil {
		return err
	}
	_, _, err := s.choose(ctx)
	return err
}

// unenforced reports whether the user wants no retention on a route that cannot be asked for it.
func (s *stage) unenforced() bool {
	return s.client.config.NoRetention && s.catalog.stage != reasoning.stage
}

// choose also reports whether it had to do without the catalog.
func (s *stage) choose(ctx context.Context) (c choice, guessed bool, err error) {
	var models []model
	if !s.unenforced() {
		models = s.catalog.peek(ctx)
	} else if models, err = s.catalog.get(ctx); err != nil {
		return choice{}, false, err
	}
	c, err = s.chooseFrom(models)
	return c, models == nil, cmp.Or(ctx.Err(), err)
}

func (s *stage) chooseFrom(models []model) (choice, error) {
	role := s.catalog.role
	m := model{ID: cmp.Or(s.model, role.defaultModel)}
	if i := slices.IndexFunc(models, func(listed model) bool { return listed.ID == m.ID }); i >= 0 {
		m = models[i]
	} else if other, ok := role.substitute(models); ok && s.model == "" {
		why := "no longer lists"
		if s.client.config.NoRetention {
			why = "has no provider that stores no data for"
		}
		s.client.notice(fmt.Sprintf("OpenRouter %s %s, so %s is used instead. To choose another, run `voiceagent config set %s.model NAME`.", why, m.ID, other.ID, role.stage))
		m = other
	} else if s.unenforced() {
		return choice{}, remote.Errorf(engine.Refused, "OpenRouter has no provider that stores no data for %s. Choose a model from `voiceagent models`, %s on this machine, or run `voiceagent config set privacy.no_retention false`.", m.ID, role.stage)
	}
	if s.unenforced() {
		s.client.notice("OpenRouter cannot be asked to keep audio requests to providers that store no data. The models in use have such a provider but may have others too. To be sure, turn on Zero Data Retention at openrouter.ai/settings/privacy, or listen and speak on this machine.")
	}
	return choice{m, m.ownVoice(s.voice)}, nil
}

// run makes a request. If that had to go ahead without the catalog and is turned
// down, it is made once more with whatever other choice the catalog then gives.
// request reports whether it has passed anything on, after which it is never repeated.
func (s *stage) run(ctx context.Context, request func(choice) (began bool, err error)) error {
	if err := s.client.api.RequireKey(); err != nil {
		return err
	}
	first, guessed, err := s.choose(ctx)
	if err != nil {
		return err
	}
	began, err := request(first)
	// An unknown voice can show as the provider's failure.
	mayBeWrong := remote.Is(err, engine.Refused) || remote.Is(err, engine.Unavailable) && s.catalog.stage == speaking.stage
	if !guessed || began || !mayBeWrong {
		return err
	}

	wait, cancel := context.WithTimeout(ctx, lateCatalogWait)
	defer cancel()
	models, _ := s.catalog.get(wait) // without it, the first failure stands
	second, _ := s.chooseFrom(models)
	if second.model.ID == first.model.ID && second.voice == first.voice {
		return cmp.Or(ctx.Err(), err)
	}
	_, err = request(second)
	return err
}
