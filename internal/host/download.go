package host

import (
	"context"
	"errors"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"github.com/voiceagent/voiceagent/internal/assets"
	"github.com/voiceagent/voiceagent/internal/protocol"
	"github.com/voiceagent/voiceagent/internal/stages"
)

// languageModel is the name under which a job fetches a local model for answering questions.
const languageModel = "language-model"

// A download is the fetching of what the engine needs, or of one model. One runs at a time.
type download struct {
	mu    sync.Mutex
	stop  context.CancelFunc // nil unless it is running
	model string             // empty unless one model was asked for
}

func (d *download) state() (running bool, model string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.stop != nil, d.model
}

func (d *download) cancel(context.Context) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.stop != nil {
		d.stop()
	}
	return nil
}

// begin returns the download's context, and a function to call when it is over.
func (d *download) begin(ctx context.Context, model string) (context.Context, func(), error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.stop != nil {
		return nil, nil, errors.New("A download is already running. Wait for it, or cancel it.")
	}
	d.model = model
	ctx, d.stop = context.WithCancel(ctx)
	return ctx, func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		d.stop()
		d.stop, d.model = nil, ""
	}, nil
}

// runSetup goes by the host's context, not the call's: closing the page does not stop a download.
func (h *host) runSetup(_ context.Context, job protocol.Job) (protocol.Settings, error) {
	ctx, end, err := h.download.begin(h.ctx, job.Pull)
	if err != nil {
		return protocol.Settings{}, err
	}
	notice, err := h.do(ctx, job)
	if ctx.Err() != nil {
		err = nil // the user cancelled it
	}
	end()
	debug.FreeOSMemory() // building Whisper's graphs takes a lot

	settings, changeErr := h.changed(h.ctx, notice, nil)
	if err != nil && job.Remove == "" {
		h.report(mendedIn(protocol.FixSetup, err)) // the page that asked may have closed
	}
	return settings, errors.Join(err, changeErr)
}

func (h *host) do(ctx context.Context, job protocol.Job) (notice string, err error) {
	plan, err := stages.Load(h.home)
	switch {
	case err != nil:
		return "", err
	case job.Remove != "":
		return plan.Remove(ctx, job.Remove)
	case job.Pull == "":
		return "", h.meet(ctx, plan, slices.DeleteFunc(plan.AllNeeds(ctx), stages.IsLanguageModel))
	case job.Pull == languageModel:
		return "", h.meet(ctx, plan, slices.DeleteFunc(plan.AllNeeds(ctx), func(n assets.Need) bool { return !stages.IsLanguageModel(n) }))
	default:
		needs, err := plan.ModelNeeds(job.Pull)
		if err != nil {
			return "", err
		}
		return byHand(needs), h.meet(ctx, plan, needs)
	}
}

// meet goes on after a failure, since the other needs may still be met.
func (h *host) meet(ctx context.Context, plan stages.Plan, needs []assets.Need) error {
	var failures []error
	for _, need := range needs {
		if !need.Automatic || ctx.Err() != nil {
			continue
		}
		progress := func(done, total int64) {
			_ = protocol.SetupProgressed.Send(h.browser, protocol.Progress{Title: need.Title, Done: done, Total: total}) // a closed link ends ctx
		}
		failures = append(failures, h.broadcastSettings(ctx))
		progress(0, need.Bytes)
		failures = append(failures, plan.Meet(ctx, need, assets.MeetOptions{Progress: progress}))
	}
	return errors.Join(failures...)
}

// byHand says which of the needs a host cannot meet.
func byHand(needs []assets.Need) string {
	var words []string
	for _, need := range needs {
		if need.Automatic {
			continue
		}
		if words = append(words, need.Title+" is still needed.", need.Advice); need.Command != "" {
			words = append(words, "`"+need.Command+"`")
		}
	}
	return strings.Join(words, " ")
}
