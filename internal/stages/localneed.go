package stages

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/internal/assets"
	"github.com/voiceagent/voiceagent/internal/config"
	"github.com/voiceagent/voiceagent/internal/localmodel"
	"github.com/voiceagent/voiceagent/internal/remote"
)

const (
	modelTitle = "A language model"

	// The options page waits for these.
	farServerTime  = 2 * time.Second
	nearServerTime = 20 * time.Second // it may have to be started
	hubTime        = 3 * time.Second
)

// IsLanguageModel reports whether a need is the one that a session can do without.
func IsLanguageModel(need assets.Need) bool { return strings.HasPrefix(need.Title, modelTitle) }

// modelNeed returns what stands between the local engine and an answer, if anything does.
func (p Plan) modelNeed(ctx context.Context) (assets.Need, bool) {
	c := p.Choice(config.Reason)
	if c.Provider != Ollama {
		return assets.Need{}, false
	}
	failure, failed := errors.AsType[*engine.Error](c.findModel(ctx))
	if !failed {
		return assets.Need{}, false
	}
	need := assets.Need{Title: modelTitle, Advice: failure.Message}
	server := c.ollama()
	model, fits := c.modelToAdd()
	installer, canInstall := server.Installer()
	absent := localmodel.IsStopped(failure) && server.Startable()
	switch {
	case !absent && (failure.Kind != engine.NotSetUp || failure.Cause != nil):
		return need, true // a download would not mend it
	case !fits:
		need.Advice = "This machine has too little memory for one. Add a key with `voiceagent login openrouter`."
		return need, true
	case absent && !canInstall:
		need.Advice = "Install Ollama from ollama.com, then run `voiceagent setup` again; or add a key with `voiceagent login openrouter`."
		return need, true
	}

	need.Title, need.Bytes, need.Automatic = fmt.Sprintf("%s (%s)", modelTitle, model.Name), model.Bytes, true
	if model.Bytes == 0 && !c.localOnly {
		ctx, cancel := context.WithTimeout(ctx, hubTime)
		defer cancel()
		need.Bytes = server.Size(ctx, model.Name)
		if err := server.Holds(need.Bytes); err != nil {
			return assets.Need{Title: need.Title, Advice: err.Error()}, true
		}
	}
	if absent {
		need.Title = fmt.Sprintf("%s (%s, and Ollama through %s)", modelTitle, model.Name, installer.Title)
		if need.Bytes > 0 {
			need.Bytes += installer.Bytes
		}
	}
	return need, true
}

func (c Choice) findModel(ctx context.Context) error {
	stage, err := c.Open(nil)
	if err != nil {
		return nil // Needs has the bad address
	}
	defer stage.Close()
	patience := farServerTime
	if remote.IsLoopback(c.URL) {
		patience = nearServerTime
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if _, _, err = stage.Warmer.(cataloged).InEffect(ctx); errors.Is(err, context.DeadlineExceeded) {
		return remote.Errorf(engine.Stalled, "Ollama at %s does not answer. Check that it is running.", c.URL)
	}
	return err
}

// modelToAdd returns the model that the user named, or else one that fits this machine.
func (c Choice) modelToAdd() (model localmodel.Suggestion, fits bool) {
	if c.Model != "" {
		return localmodel.Suggestion{Name: c.Model}, true
	}
	return localmodel.Suggest()
}

// addModel meets the need that modelNeed returned.
func (p Plan) addModel(ctx context.Context, progress func(done, total int64)) error {
	c := p.Choice(config.Reason)
	server := c.ollama()
	if installer, ok := server.Installer(); ok && localmodel.IsStopped(c.findModel(ctx)) {
		if err := server.Install(ctx, installer); err != nil {
			return err
		}
	}
	if c.findModel(ctx) == nil { // an earlier installation left its models behind
		return nil
	}
	model, _ := c.modelToAdd()
	return server.Pull(ctx, model.Name, progress)
}
