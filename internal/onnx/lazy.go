package onnx

import (
	"context"
	"errors"
	"sync/atomic"
)

// ErrClosed is returned by a call that Close cut short or came before.
var ErrClosed = errors.New("the model has been closed")

// A Lazy loads a model on first use and lends it to one caller at a time,
// which bounds both threads and memory. It is safe for concurrent use.
//
// A caller that gives up does not stop a load: the next one finds it done. A
// load that fails is tried again by the next caller.
type Lazy[M interface{ Close() }] struct {
	load   func() (M, error)
	open   context.Context // done once Close is called
	close  context.CancelFunc
	loaded atomic.Bool

	turn  chan struct{} // holds a token while someone owns model
	model M
}

// NewLazy returns a Lazy that gets its model from load.
func NewLazy[M interface{ Close() }](load func() (M, error)) *Lazy[M] {
	open, cancel := context.WithCancel(context.Background())
	return &Lazy[M]{load: load, open: open, close: cancel, turn: make(chan struct{}, 1)}
}

// Warm loads the model, and returns at once if that has been done.
func (l *Lazy[M]) Warm(ctx context.Context) error {
	if l.loaded.Load() {
		return ctx.Err()
	}
	return l.Use(ctx, func(context.Context, M) error { return nil })
}

// Use calls f with the model, and with a context that Close also ends.
func (l *Lazy[M]) Use(ctx context.Context, f func(context.Context, M) error) error {
	joined, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(l.open, cancel)()

	err := l.acquire(joined)
	if err == nil {
		defer l.release()
		defer trimHeap()
		err = f(joined, l.model)
	}
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case l.open.Err() != nil:
		return ErrClosed
	default:
		return err
	}
}

// acquire waits for the turn, with the model loaded.
func (l *Lazy[M]) acquire(ctx context.Context) error {
	select {
	case l.turn <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	if err := errors.Join(ctx.Err(), l.open.Err()); err != nil {
		l.release()
		return err
	}
	if l.loaded.Load() {
		return nil
	}

	// The loader has the turn until the caller takes it back with the result.
	result := make(chan error)
	go func() {
		var err error
		l.model, err = l.load()
		l.loaded.Store(err == nil)
		select {
		case result <- err:
		case <-ctx.Done():
			l.release()
		}
	}()
	select {
	case err := <-result:
		if err != nil {
			l.release()
		}
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (l *Lazy[M]) release() { <-l.turn }

// Close ends the calls in flight, waits for them and for any load, and frees
// the model. It can be called twice.
func (l *Lazy[M]) Close() {
	l.close()
	l.turn <- struct{}{}
	defer l.release()
	if l.loaded.Swap(false) {
		l.model.Close()
		var none M
		l.model = none
	}
}
