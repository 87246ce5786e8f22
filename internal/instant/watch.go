package instant

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/voiceagent/voiceagent/internal/protocol"
	"github.com/voiceagent/voiceagent/internal/route"
)

// A numberWatch knows which numbers the page shows, whichever process showed them.
// It serves only to steer the transcriber: the browser says what a number means.
type numberWatch struct {
	env     route.Env
	showing atomic.Pointer[[]string]

	mu  sync.Mutex
	end func() // ends the watching goroutine and waits for it; nil before it starts
}

// names returns the numbers at once. The watch begins when they are first wanted,
// so a conversation with no microphone has none.
func (w *numberWatch) names() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.end == nil {
		ctx, cancel := context.WithCancel(context.Background())
		var watching sync.WaitGroup
		watching.Go(func() { w.watch(ctx) })
		w.end = func() {
			cancel()
			watching.Wait()
		}
	}
	if names := w.showing.Load(); names != nil {
		return *names
	}
	return nil
}

func (w *numberWatch) areShowing() bool {
	names := w.showing.Load()
	return names != nil && len(*names) > 0
}

// watch ends at the first failure, as when no browser is running.
func (w *numberWatch) watch(ctx context.Context) {
	defer w.showing.Store(nil)
	for count := 0; ; {
		now, err := awaitNumbers.Call(ctx, w.env, protocol.PageNumber{Number: count})
		if err != nil || now == count {
			return
		}
		count = now
		names := w.env.Book().Numbers(count)
		w.showing.Store(&names)
	}
}

// stop ends the watch, until the numbers are next wanted.
func (w *numberWatch) stop() {
	w.mu.Lock()
	end := w.end
	w.end = nil
	w.mu.Unlock()
	if end != nil {
		end()
	}
}
