package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"runtime"
	"sync"
	"testing"
)

// A harness lets a command use the project's test helpers. It has the methods that they call.
type harness struct {
	testing.TB
	ctx context.Context

	mu       sync.Mutex
	failure  error
	cleanups []func()
}

// attempt runs f as if it were a test, and returns its failures.
func attempt(ctx context.Context, f func(testing.TB)) error {
	ctx, cancel := context.WithCancel(ctx)
	h := &harness{ctx: ctx}
	untilExit(func() { f(h) })
	cancel()
	for len(h.cleanups) > 0 {
		last := h.cleanups[len(h.cleanups)-1]
		h.cleanups = h.cleanups[:len(h.cleanups)-1]
		untilExit(last)
	}
	return h.failure
}

// untilExit gives f a goroutine for Fatal to end.
func untilExit(f func()) {
	var wg sync.WaitGroup
	wg.Go(f)
	wg.Wait()
}

func (h *harness) Helper()                           {}
func (h *harness) Context() context.Context          { return h.ctx }
func (h *harness) Logf(format string, args ...any)   { log.Printf(format, args...) }
func (h *harness) Errorf(format string, args ...any) { h.Error(fmt.Sprintf(format, args...)) }
func (h *harness) Fatalf(format string, args ...any) { h.Fatal(fmt.Sprintf(format, args...)) }

func (h *harness) Error(args ...any) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.failure = errors.Join(h.failure, errors.New(fmt.Sprint(args...)))
}

func (h *harness) Fatal(args ...any) {
	h.Error(args...)
	runtime.Goexit()
}

func (h *harness) Failed() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.failure != nil
}

func (h *harness) Cleanup(f func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.cleanups = append(h.cleanups, f)
}

func (h *harness) TempDir() string {
	dir, err := os.MkdirTemp("", "latency")
	must(h, err)
	h.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

func must(t testing.TB, err error) {
	if err != nil {
		t.Fatal(err)
	}
}
