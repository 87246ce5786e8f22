// Package enginetest checks that a provider keeps the contract in package
// engine. There is one suite for each stage: [TestTranscriber], [TestReasoner]
// and [TestSpeaker].
//
// A suite asks only what any working model can do, so it runs as well against
// a real model as against a scripted server.
package enginetest

import (
	"bytes"
	"context"
	"errors"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode"

	"github.com/voiceagent/voiceagent/engine"
)

// WantError fails the test unless err is an [*engine.Error] of the given kind,
// in whole sentences that hold each of the phrases. It returns that error.
func WantError(t testing.TB, err error, kind engine.Kind, phrases ...string) *engine.Error {
	t.Helper()
	failure, ok := errors.AsType[*engine.Error](err)
	if !ok {
		t.Fatalf("got error %v (%T), want an *engine.Error", err, err)
	}
	if failure.Kind != kind {
		t.Errorf("got kind %v, want %v: %s", failure.Kind, kind, failure.Message)
	}
	if !strings.HasSuffix(failure.Message, ".") {
		t.Errorf("message %q does not end a sentence", failure.Message)
	}
	for _, phrase := range phrases {
		if !strings.Contains(failure.Message, phrase) {
			t.Errorf("message %q lacks %q", failure.Message, phrase)
		}
	}
	return failure
}

// testShared checks what all stages promise. use makes one call and returns its error.
func testShared(t *testing.T, stage any, use func(context.Context) error) {
	t.Run("Cancelled", func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		if err := use(ctx); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v, want the context's error", err)
		}
	})

	t.Run("DeadlineMidway", func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), 2*time.Millisecond)
		defer cancel()
		// A quick stage may finish first.
		if err := use(ctx); err != nil && !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v, want the context's error", err)
		}
		if err := use(t.Context()); err != nil {
			t.Errorf("the next call failed: %v", err)
		}
	})

	t.Run("Concurrent", func(t *testing.T) {
		var wg sync.WaitGroup
		for range 3 {
			wg.Go(func() {
				if err := use(t.Context()); err != nil {
					t.Error(err)
				}
			})
		}
		wg.Wait()
	})

	if warmer, ok := stage.(engine.Warmer); ok {
		t.Run("Warm", func(t *testing.T) {
			for range 2 {
				if err := warmer.Warm(t.Context()); err != nil {
					t.Error(err)
				}
			}
		})
	}
}

// goroutine identifies the caller's goroutine, by the first line of its stack trace.
func goroutine() string {
	buf := make([]byte, 64)
	id, _, _ := bytes.Cut(buf[:runtime.Stack(buf, false)], []byte("["))
	return string(id)
}

// holdsWords reports whether text holds words in a row, ignoring case and punctuation.
func holdsWords(text, words string) bool {
	plain := func(s string) string {
		fields := strings.FieldsFunc(strings.ToLower(s), func(r rune) bool {
			return !unicode.IsLetter(r) && !unicode.IsDigit(r)
		})
		return " " + strings.Join(fields, " ") + " "
	}
	return strings.Contains(plain(text), plain(words))
}
