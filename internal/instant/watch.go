package instant

import (
	"context"
	"fmt"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/voiceagent/voiceagent/tools"
)

// A numberWatch knows how many numbers the page shows, which changes as the user
// scrolls or leaves. It serves only to steer the transcriber: the browser says what a number means.
type numberWatch struct {
	showing atomic.Int64

	mu  sync.Mutex
	end func() // ends the watching goroutine, and waits for it
}

func (w *numberWatch) count() int { return int(w.showing.Load()) }

func (w *numberWatch) names() []string {
	names := make([]string, w.count())
	for n := range names {
		names[n] = strconv.Itoa(n)
	}
	return names
}

// follow watches numbers that have just been shown, until they go or stop is called.
func (w *numberWatch) follow(ctx context.Context, count int, run func(context.Context, tools.Call) (tools.Result, error)) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.end != nil {
		w.end()
	}
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	var watching sync.WaitGroup
	w.end = func() {
		cancel()
		watching.Wait()
	}
	w.showing.Store(int64(count))
	watching.Go(func() {
		for count > 0 {
			result, _ := run(ctx, tools.Call{Name: awaitTool, Arguments: fmt.Sprintf(`{"number":%d}`, count), ByUser: true})
			count, _ = strconv.Atoi(result.Text) // after a failure, none are expected
			w.showing.Store(int64(count))
		}
	})
}

func (w *numberWatch) stop() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.end != nil {
		w.end()
	}
}
