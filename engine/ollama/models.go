package ollama

import (
	"context"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/internal/remote"
)

// A model is what the server says of one that is installed.
type model struct {
	name         string
	size         int64
	family       string
	capabilities []string
	context      int // the tokens to ask for
	cloud        bool
}

func (m *model) can(capability string) bool { return slices.Contains(m.capabilities, capability) }

// chats is true for a server too old to list capabilities.
func (m *model) chats() bool { return m.capabilities == nil || m.can("completion") }

// Models lists the installed chat models, newest first. Each one's price is its size.
func (r *Reasoner) Models(ctx context.Context) ([]engine.Model, error) {
	installed, err := r.installed(ctx)
	var models []engine.Model
	for _, m := range installed {
		price := fmt.Sprintf("%.1f GB", float64(m.size)/1e9)
		if m.cloud {
			price = "Runs in Ollama's cloud"
		}
		id := m.name
		if strings.EqualFold(id, r.config.Model+":latest") {
			id = r.config.Model // as InEffect has it
		}
		models = append(models, engine.Model{ID: id, Name: m.name, Price: price})
	}
	return models, err
}

// InEffect returns the model that requests name. voice is always empty; it is
// there so that one interface can ask any provider's stage.
func (r *Reasoner) InEffect(ctx context.Context) (model, voice string, err error) {
	m, err := r.choose(ctx)
	if err != nil {
		return "", "", err
	}
	return m.name, "", nil
}

// Traits describes the model in effect, with the context that it is loaded with.
func (r *Reasoner) Traits(ctx context.Context) (engine.Traits, error) {
	m, err := r.choose(ctx)
	if err != nil {
		return engine.Traits{}, err
	}
	return engine.Traits{Context: m.context, CallsTools: m.can("tools")}, nil
}

func (r *Reasoner) choose(ctx context.Context) (*model, error) {
	if m := r.chosen.Load(); m != nil {
		return m, nil
	}
	find := r.pick
	if r.config.Model != "" {
		find = r.named
	}
	m, err := find(ctx)
	if err != nil {
		return nil, err
	}
	r.chosen.Store(m)
	return m, nil
}

func (r *Reasoner) named(ctx context.Context) (*model, error) {
	m, err := r.show(ctx, r.config.Model)
	switch {
	case isMissing(err):
		return nil, missing(r.config.Model)
	case err != nil:
		return nil, err
	case !m.chats():
		return nil, remote.Errorf(engine.Refused, "Ollama's %s cannot chat. Choose a model from `voiceagent models`.", m.name)
	case m.cloud && r.config.LocalOnly:
		return nil, remote.Errorf(engine.Refused, "Ollama runs %s in its cloud, which your privacy settings rule out. Choose a model that runs on this machine.", m.name)
	}
	return m, nil
}

func (r *Reasoner) pick(ctx context.Context) (*model, error) {
	models, err := r.installed(ctx)
	if err != nil {
		return nil, err
	}
	models = slices.DeleteFunc(models, func(m *model) bool { return m.cloud })
	if len(models) == 0 {
		return nil, &engine.Error{
			Kind:    engine.NotSetUp,
			Message: "Ollama has no chat model installed. Run `voiceagent setup` or `ollama pull " + suggestedModel + "`, " + orAddKey,
			Spoken:  howToAddAModel,
		}
	}
	return models[max(0, slices.IndexFunc(models, func(m *model) bool { return m.can("tools") }))], nil
}

func (r *Reasoner) installed(ctx context.Context) ([]*model, error) {
	var tags struct {
		Models []struct {
			Name       string
			Size       int64
			RemoteHost string `json:"remote_host"`
		}
	}
	switch err := r.server.Get(ctx, "api/tags", maxReplySize, &tags); {
	case isMissing(err):
		return nil, &engine.Error{
			Kind:    engine.NotSetUp,
			Message: "The server at " + r.server.URL() + " is not Ollama. Correct OLLAMA_HOST or reason.url, " + orAddKey,
			Spoken:  howToAddAModel,
			Cause:   err,
		}
	case err != nil:
		return nil, err
	}
	var models []*model
	for _, tag := range tags.Models {
		if tag.RemoteHost != "" { // asking about it would reach the cloud
			models = append(models, &model{name: tag.Name, cloud: true})
			continue
		}
		m, err := r.show(ctx, tag.Name)
		if err != nil && remote.Rejected(err) == nil {
			return nil, err
		}
		if err == nil && m.chats() { // one damaged model does not hide the rest
			m.size = tag.Size
			models = append(models, m)
		}
	}
	return models, nil
}

func (r *Reasoner) show(ctx context.Context, name string) (*model, error) {
	if InCloud(name) && r.config.LocalOnly {
		return &model{name: name, cloud: true}, nil
	}
	resp, err := r.server.PostJSON(ctx, "api/show", map[string]string{"model": name}, maxReplySize)
	if err != nil {
		return nil, err
	}
	defer resp.Close()
	var shown struct {
		Capabilities []string
		Details      struct{ Family string }
		Info         map[string]any `json:"model_info"`
		RemoteHost   string         `json:"remote_host"`
	}
	if err := resp.Decode(&shown); err != nil {
		return nil, err
	}
	m := &model{name: name, family: shown.Details.Family, capabilities: shown.Capabilities, context: r.config.Context, cloud: shown.RemoteHost != ""}
	architecture, _ := shown.Info["general.architecture"].(string)
	if longest, _ := shown.Info[architecture+".context_length"].(float64); longest >= 1 {
		m.context = int(min(float64(m.context), longest))
	}
	return m, nil
}

// InCloud reports whether Ollama would pass a model's name to its cloud, installed or not.
func InCloud(name string) bool {
	_, tag, _ := strings.Cut(strings.ToLower(path.Base(name)), ":")
	return strings.HasSuffix(tag, "cloud")
}

func isMissing(err error) bool {
	rejection := remote.Rejected(err)
	return rejection != nil && rejection.Status == http.StatusNotFound
}

func missing(name string) error {
	return &engine.Error{
		Kind:    engine.NotSetUp,
		Message: fmt.Sprintf("Ollama does not have %s. Run `voiceagent setup` or `ollama pull %[1]s`, choose a model from `voiceagent models`, %s", name, orAddKey),
		Spoken:  "The chosen model is not installed, so please open the options and add it or a key.",
	}
}
