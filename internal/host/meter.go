package host

import (
	"context"
	"sync"

	"github.com/voiceagent/voiceagent/internal/protocol"
	"github.com/voiceagent/voiceagent/internal/stages"
	"github.com/voiceagent/voiceagent/vad"
)

// A meter shows the microphone's level, for setting the sensitivity. The audio goes nowhere else.
type meter struct {
	host *host
	link *link

	mu       sync.Mutex
	detector *vad.Detector
}

func (m *meter) run(ctx context.Context, started func()) error {
	plan, err := stages.Load(m.host.home)
	if err != nil {
		return mendedIn(protocol.FixSettings, err)
	}
	if m.link, err = m.host.openLink(ctx, plan); err != nil {
		return err
	}
	defer m.link.close()
	m.detector = vad.New(plan.Detector())
	started()

	for {
		select {
		case <-ctx.Done():
			return nil
		case frame, open := <-m.link.Frames():
			if !open {
				return m.link.Err()
			}
			m.mu.Lock()
			m.detector.Write(frame)
			m.host.board.level(m.detector.Level())
			m.mu.Unlock()
		}
	}
}

func (m *meter) update(ctx context.Context, plan stages.Plan) error {
	m.mu.Lock()
	m.detector.Configure(plan.Detector())
	m.mu.Unlock()
	return m.link.follow(ctx, plan)
}
