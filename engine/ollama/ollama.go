// Package ollama reasons with a model on an Ollama server.
//
// It uses Ollama's own API, since the OpenAI-compatible one cannot set the
// context's size and cuts a long prompt without a word. Here a prompt that does
// not fit loses the end of its page, its oldest whole turns, then the ends of its
// tool results, with a notice; if it still does not fit, the request fails.
package ollama

import (
	"cmp"
	"context"
	"net/http"
	"sync/atomic"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/internal/prompt"
	"github.com/voiceagent/voiceagent/internal/remote"
)

const (
	defaultContext = 8192
	maxReplySize   = 16 << 20

	// suggestedModel calls tools and runs in about 3 GB.
	suggestedModel = "qwen3:4b-instruct"
	orAddKey       = "or add a key with `voiceagent login openrouter`."

	howToAddAModel = "I need a language model to answer that, so please open the options and add a model or a key."
)

// Config says which server and model to use.
type Config struct {
	// Host is the server's address in any form that OLLAMA_HOST takes. Empty
	// means the usual port on this machine; the environment is not read.
	Host string

	// Model is the model's name. Empty means the newest installed chat model
	// that calls tools, or failing that the newest chat model.
	Model string

	// Immediate asks the model not to think first, or as little as it allows.
	Immediate bool

	// Context is the most tokens of context to ask for; zero means 8,192. A
	// model with less gets what it has.
	Context int

	// Threads, unless zero, is how many the model may compute on.
	Threads int

	// LocalOnly refuses a named model that Ollama would run in its cloud. Such
	// a model is never picked unasked.
	LocalOnly bool

	// HTTPClient, if set, carries every request. Its redirect policy is not used.
	HTTPClient *http.Client

	// Notice, if set, is told once of each way in which a prompt had to be cut.
	// It may be called from any request's goroutine.
	Notice func(message string)
}

// A Reasoner is an [engine.Reasoner] and an [engine.Warmer].
type Reasoner struct {
	config Config
	server *remote.Client
	chosen atomic.Pointer[model]
}

// New checks config and returns a Reasoner. It sends nothing.
func New(config Config) (*Reasoner, error) {
	config.Context = cmp.Or(max(config.Context, 0), defaultContext)
	config.Notice = prompt.Once(config.Notice)
	server, err := remote.New(remote.Service{
		Name:         "Ollama",
		URL:          Address(config.Host),
		KeyAdvice:    "For a cloud model, run `ollama signin`.",
		CreditAdvice: "Choose a model that runs on this machine.",
		Stopped: &engine.Error{
			Kind:    engine.NotSetUp,
			Message: "Ollama is not running. Run `voiceagent setup`; or start it and run `ollama pull " + suggestedModel + "`; " + orAddKey,
			Spoken:  howToAddAModel,
		},
	}, config.HTTPClient)
	if err != nil {
		return nil, err
	}
	return &Reasoner{config: config, server: server}, nil
}

// Warm loads the model, and keeps it loaded for as long as the server's own setting says.
func (r *Reasoner) Warm(ctx context.Context) error {
	m, err := r.choose(ctx)
	if err != nil {
		return err
	}
	resp, err := r.post(ctx, m, r.newChat(m))
	if err != nil {
		return err
	}
	defer resp.Close()
	return resp.Decode(new(struct{}))
}

// Close closes idle connections.
func (r *Reasoner) Close() { r.server.CloseIdle() }
