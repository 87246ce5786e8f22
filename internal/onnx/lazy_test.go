package onnx_test

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/voiceagent/voiceagent/internal/onnx"
)

// A slowModel takes a second to load.
type slowModel struct {
	loads, closes int
	failure       error
}

func (m *slowModel) Close() { m.closes++ }

func (m *slowModel) load() (*slowModel, error) {
	time.Sleep(time.Second)
	m.loads++
	return m, m.failure
}

func lazyTest(t *testing.T, f func(*testing.T, *slowModel, *onnx.Lazy[*slowModel])) {
	synctest.Test(t, func(t *testing.T) {
		m := new(slowModel)
		l := onnx.NewLazy(m.load)
		defer l.Close()
		f(t, m, l)
	})
}

func giveUpWarming(t *testing.T, l *onnx.Lazy[*slowModel]) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	start := time.Now()
	if err := l.Warm(ctx); !errors.Is(err, context.DeadlineExceeded) || time.Since(start) != time.Millisecond {
		t.Errorf("got %v after %v", err, time.Since(start))
	}
}

func TestALoadOutlivesTheCallerThatGaveUp(t *testing.T) {
	lazyTest(t, func(t *testing.T, m *slowModel, l *onnx.Lazy[*slowModel]) {
		giveUpWarming(t, l)
		if err := l.Warm(t.Context()); err != nil || m.loads != 1 {
			t.Errorf("got %v after %d loads", err, m.loads)
		}
	})
}

func TestCloseWaitsForALoad(t *testing.T) {
	lazyTest(t, func(t *testing.T, m *slowModel, l *onnx.Lazy[*slowModel]) {
		giveUpWarming(t, l)
		l.Close()
		if m.closes != 1 {
			t.Errorf("the model was closed %d times", m.closes)
		}
	})
}

func TestAFailedLoadIsTriedAgain(t *testing.T) {
	lazyTest(t, func(t *testing.T, m *slowModel, l *onnx.Lazy[*slowModel]) {
		m.failure = errors.New("not there yet")
		if err := l.Warm(t.Context()); !errors.Is(err, m.failure) {
			t.Errorf("got %v", err)
		}
		m.failure = nil
		if err := l.Warm(t.Context()); err != nil {
			t.Error(err)
		}
	})
}

func TestCloseEndsCallsInFlight(t *testing.T) {
	lazyTest(t, func(t *testing.T, m *slowModel, l *onnx.Lazy[*slowModel]) {
		errs := make(chan error)
		for range 3 {
			go func() {
				errs <- l.Use(t.Context(), func(ctx context.Context, m *slowModel) error {
					<-ctx.Done()
					time.Sleep(time.Second)
					if m.closes > 0 {
						t.Error("the model was closed while in use")
					}
					return ctx.Err()
				})
			}()
		}
		time.Sleep(time.Minute)
		if err := l.Warm(t.Context()); err != nil { // it must not queue behind them
			t.Error(err)
		}
		l.Close()
		l.Close()
		for _, err := range []error{<-errs, <-errs, <-errs, l.Warm(t.Context())} {
			if !errors.Is(err, onnx.ErrClosed) {
				t.Errorf("got %v, want ErrClosed", err)
			}
		}
		if m.loads != 1 || m.closes != 1 {
			t.Errorf("%d loads and %d closes", m.loads, m.closes)
		}
	})
}
