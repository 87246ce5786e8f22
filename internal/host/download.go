package host

import (
	"context"
	"errors"
	"runtime/debug"
	"sync"

	"github.com/voiceagent/voiceagent/internal/assets"
	"github.com/voiceagent/voiceagent/internal/config"
	"github.com/voiceagent/voiceagent/internal/protocol"
	"github.com/voiceagent/voiceagent/internal/stages"
)

// A download is the fetching of what the engine needs. One runs at a time.
type download struct {
	mu   sync.Mutex
	stop context.CancelFunc // nil unless it is running
}

func (d *download) running() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.stop != nil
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
func (d *download) begin(ctx context.Context) (context.Context, func(), error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.stop != nil {
		return nil, nil, errors.New("The download is already running.")
	}
	ctx, d.stop = context.WithCancel(ctx)
	return ctx, func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		d.stop()
		d.stop = nil
	}, nil
}

// runSetup goes by the host's context, not the call's: closing the page does not stop a download.
func (h *host) runSetup(context.Context, none) (protocol.Settings, error) {
	ctx, end, err := h.download.begin(h.ctx)
	if err != nil {
		return protocol.Settings{}, err
	}
	if err = h.fetchNeeds(ctx); ctx.Err() != nil {
		err = nil // the user cancelled it
	}
	end()
	debug.FreeOSMemory() // building Whisper's graphs takes a lot

	settings, changeErr := h.changed(h.ctx, "", nil)
	if err != nil {
		h.report(mendedIn(protocol.FixSetup, err)) // the page that asked may have closed
	}
	return settings, errors.Join(err, changeErr)
}

func (h *host) fetchNeeds(ctx context.Context) error {
	plan, err := stages.Load(h.home)
	if err != nil {
		return err
	}
	var failures []error
	for _, need := range plan.Needs(config.Stages...) {
		if !need.Automatic {
			continue
		}
		progress := func(done, total int64) {
			_ = protocol.SetupProgressed.Send(h.browser, protocol.Progress{Title: need.Title, Done: done, Total: total}) // a closed link ends ctx
		}
		failures = append(failures, h.broadcastSettings(ctx))
		progress(0, need.Bytes)
		failures = append(failures, plan.Store.Meet(ctx, need, assets.MeetOptions{Progress: progress}))
	}
	return errors.Join(failures...)
}
