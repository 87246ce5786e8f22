// Package duplex holds the two queues that every sound device needs: one that
// feeds a reader without ever waiting for it, and one of audio yet to be played.
package duplex

import "sync"

// A Feed is a bounded channel whose sender never waits: when it is full, the
// oldest value gives way. Its methods are safe for concurrent use.
type Feed[T any] struct {
	values chan T

	mu     sync.Mutex
	closed bool
}

// NewFeed returns a Feed that holds the latest size values.
func NewFeed[T any](size int) *Feed[T] {
	return &Feed[T]{values: make(chan T, size)}
}

// Values returns the reader's end.
func (f *Feed[T]) Values() <-chan T { return f.values }

// Send adds a value. After Close it does nothing.
func (f *Feed[T]) Send(value T) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.closed {
		return
	}
	if len(f.values) == cap(f.values) {
		select {
		case <-f.values:
		default: // the reader has just made room
		}
	}
	f.values <- value
}

// Close closes the channel, leaving what it holds to be read. It is idempotent.
func (f *Feed[T]) Close() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if !f.closed {
		f.closed = true
		close(f.values)
	}
}
