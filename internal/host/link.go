package host

import (
	"context"
	"sync"

	"github.com/voiceagent/voiceagent/internal/audiorpc"
	"github.com/voiceagent/voiceagent/internal/stages"
	"github.com/voiceagent/voiceagent/offscreen"
)

// A link is the browser's microphone and speaker, with its news on the board.
type link struct {
	*offscreen.Link
	host    *host
	notices sync.WaitGroup

	mu      sync.Mutex
	devices offscreen.Devices
}

func devicesOf(plan stages.Plan) offscreen.Devices {
	return offscreen.Devices{Input: plan.Settings.Text("audio.input"), Output: plan.Settings.Text("audio.output")}
}

func (h *host) openLink(ctx context.Context, plan stages.Plan) (*link, error) {
	opened, err := offscreen.Open(ctx, audiorpc.New(h.browser), devicesOf(plan))
	if err != nil {
		return nil, err
	}
	l := &link{Link: opened, host: h, devices: devicesOf(plan)}
	h.log.Info("microphone opened", "transport", l.Transport())
	h.board.update(func(v *view) { v.Transport = string(l.Transport()) })
	l.notices.Go(func() {
		for notice := range l.Notices() {
			h.board.update(func(v *view) { v.Notice, v.Transport = notice, string(l.Transport()) })
		}
	})
	return l, nil
}

// follow moves to the plan's devices, if they are others.
func (l *link) follow(ctx context.Context, plan stages.Plan) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.devices == devicesOf(plan) {
		return nil
	}
	l.devices = devicesOf(plan)
	return l.Switch(ctx, l.devices)
}

func (l *link) close() {
	if err := l.Close(); err != nil {
		l.host.log.Warn("closing the microphone", "error", err)
	}
	l.notices.Wait()
}
