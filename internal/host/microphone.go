package host

import (
	"context"
	"errors"
	"runtime/debug"
	"sync"

	"github.com/voiceagent/voiceagent/internal/protocol"
	"github.com/voiceagent/voiceagent/internal/rendezvous"
	"github.com/voiceagent/voiceagent/internal/rpc"
	"github.com/voiceagent/voiceagent/internal/stages"
	"github.com/voiceagent/voiceagent/voice"
)

// A conversation is all that the host knows of whatever has the microphone.
// It reports through the board.
type conversation interface {
	// run holds the conversation until ctx ends, which is not an error. It
	// calls started once it is listening, and releases all it has before it returns.
	run(ctx context.Context, started func()) error

	// These may be called from any goroutine once it has started.
	mute(ctx context.Context, muted bool) error
	ask(ctx context.Context, q voice.Question) (words string, err error)
	update(ctx context.Context, plan stages.Plan) error
}

// A microphone is held by one conversation at a time.
type microphone struct {
	mu     sync.Mutex // held while one holder gives way to the next
	holder *holder
}

// A holder is a conversation's time with the microphone.
type holder struct {
	conversation
	test    bool // only the meter is running
	cancel  context.CancelFunc
	started chan struct{}
	ended   chan struct{}
	err     error // set before ended is closed
}

// current returns the holder, or nil once it has ended.
func (m *microphone) current() *holder {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.live()
}

func (m *microphone) live() *holder {
	if m.holder != nil {
		select {
		case <-m.holder.ended:
			m.holder = nil
		default:
		}
	}
	return m.holder
}

// release ends the holder, if it is a test or a session as asked.
func (m *microphone) release(test bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if holder := m.live(); holder != nil && holder.test == test {
		holder.end()
	}
}

func (h *holder) end() {
	h.cancel()
	<-h.ended
}

// listening waits for the holder to start, and reports whether it did.
func (h *holder) listening(ctx context.Context) (bool, error) {
	select {
	case <-h.started:
		return true, nil
	case <-h.ended:
		return false, h.err
	case <-ctx.Done():
		return false, ctx.Err()
	}
}

// hold gives c the microphone and returns its holder. A session takes over
// from a test; otherwise a holder that is already there stays.
func (h *host) hold(c conversation, test bool) *holder {
	m := &h.microphone
	m.mu.Lock()
	defer m.mu.Unlock()
	if old := m.live(); old != nil {
		if test || !old.test {
			return old
		}
		old.end()
	}

	ctx, cancel := context.WithCancel(h.ctx)
	next := &holder{conversation: c, test: test, cancel: cancel, started: make(chan struct{}), ended: make(chan struct{})}
	m.holder = next
	h.board.update(func(v *view) {
		if v.Testing = test; !test {
			*v = view{Status: protocol.Status{State: stateStarting, Places: v.Places, Approval: v.Approval}}
		}
	})
	h.workers.Go(func() {
		defer debug.FreeOSMemory() // the host now idles for as long as the browser runs
		defer close(next.ended)
		defer cancel()
		if err := h.runHolder(ctx, next); ctx.Err() == nil {
			next.err = err
		}
		h.board.update(func(v *view) { v.State, v.Testing, v.Muted, v.Transport, v.Tool = stateOff, false, false, "", "" })
		if next.err != nil {
			h.report(next.err)
		}
	})
	return next
}

func (h *host) runHolder(ctx context.Context, holder *holder) error {
	release, err := rendezvous.TakeMicrophone(string(h.home))
	if err != nil {
		return err
	}
	defer release()
	return holder.run(ctx, func() { close(holder.started) })
}

// startSession returns once the session listens. The session outlives ctx,
// since the popup that asked for it may close at once.
func (h *host) startSession(ctx context.Context) error {
	holder := h.hold(&chain{host: h}, false)
	_, err := holder.listening(ctx)
	if step, ok := firstRunSteps[rpc.Reason(err)]; ok {
		if _, err := protocol.OpenFirstRun.Call(h.ctx, h.browser, protocol.FirstRun{Step: step}); err != nil {
			h.log.Warn("opening the first run", "error", err)
		}
	}
	return err
}

// firstRunSteps says which failures of a start the first run mends, and where.
var firstRunSteps = map[string]string{protocol.FixMicrophonePrompt: "microphone", protocol.FixSetup: "engine"}

func (h *host) stopSession(context.Context) error {
	h.microphone.release(false)
	return nil
}

func (h *host) mute(ctx context.Context, m protocol.Mute) (none, error) {
	if holder := h.microphone.current(); holder != nil && !holder.test {
		if listening, _ := holder.listening(ctx); listening {
			return none{}, holder.mute(ctx, m.Muted)
		}
	}
	return none{}, errors.New("No session is running. Start one first.")
}

func (h *host) watch(ctx context.Context, w protocol.Watching) (none, error) {
	h.board.watchLevels(w.Levels || w.Test)
	if !w.Test {
		h.microphone.release(true)
		return none{}, nil
	}
	_, err := h.hold(&meter{host: h}, true).listening(ctx)
	return none{}, err
}
