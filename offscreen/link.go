package offscreen

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/voiceagent/voiceagent/internal/duplex"
)

const (
	heldFrames  = 500 // of 20 ms each
	heldNotices = 8

	// browserTimeout bounds the calls that no caller's context does.
	browserTimeout = 5 * time.Second
)

var (
	// ErrClosed is the reason that a link ended when [Link.Close] ended it.
	ErrClosed = errors.New("the audio link is closed")

	errBrowserGone = errors.New("The connection to the browser was lost. Start again from the VoiceAgent popup.")
)

// A Link is an open microphone and speaker in the browser. Its methods are
// safe for concurrent use.
type Link struct {
	browser Browser
	frames  *duplex.Feed[[]int16]
	notices *duplex.Feed[string]
	queue   *duplex.Queue

	life     context.Context // its cause is the reason that the link ended
	end      context.CancelCauseFunc
	released chan struct{}
	closeErr error // set before released is closed

	sending sync.Mutex           // keeps audio in order, across a change of transport too
	peer    atomic.Pointer[peer] // nil when audio is relayed
}

// Open opens the browser's devices and returns once audio can flow both ways.
// ctx bounds only the opening. If Open fails, the microphone has been released,
// and an error from the browser is in the chain of the one returned.
func Open(ctx context.Context, browser Browser, devices Devices) (*Link, error) {
	l := &Link{
		browser:  browser,
		frames:   duplex.NewFeed[[]int16](heldFrames),
		notices:  duplex.NewFeed[string](heldNotices),
		queue:    duplex.NewQueue(),
		released: make(chan struct{}),
	}
	l.life, l.end = context.WithCancelCause(context.WithoutCancel(ctx))
	if err := l.connect(ctx, devices); err != nil {
		l.end(err)
		l.release()
		return nil, l.Err()
	}
	go func() {
		l.end(l.supervise())
		l.release()
	}()
	return l, nil
}

// Frames delivers the microphone's audio, mono at 16 kHz, in pieces that the
// receiver may keep. It is closed once the link has ended and let go of the
// browser; [Link.Err] says why.
func (l *Link) Frames() <-chan []int16 { return l.frames.Values() }

// Notices delivers a sentence for the user whenever a device or the transport
// gives way to another. It is closed when Frames is.
func (l *Link) Notices() <-chan string { return l.notices.Values() }

// Mute makes the browser send silence in place of the microphone's audio, or
// stop doing so. The microphone stays open.
func (l *Link) Mute(ctx context.Context, muted bool) error {
	if err := l.Err(); err != nil {
		return err
	}
	return l.browser.Mute(ctx, muted)
}

// Switch moves to other devices, keeping the queue and the mute. The default
// stands in for one that is missing, with a notice.
func (l *Link) Switch(ctx context.Context, devices Devices) error {
	if err := l.Err(); err != nil {
		return err
	}
	return l.browser.Switch(ctx, devices)
}

// Err returns nil while the link is open, and then the reason that it ended:
// [ErrClosed], or a failure in words for the user.
func (l *Link) Err() error { return context.Cause(l.life) }

// Close releases the devices and waits for the link's goroutines. It fails only
// if the browser is still there but did not confirm. It is idempotent.
func (l *Link) Close() error {
	l.end(ErrClosed)
	<-l.released
	return l.closeErr
}

func (l *Link) release() {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(l.life), browserTimeout)
	defer cancel()
	if err := l.browser.Close(ctx); err != nil {
		select {
		case <-l.browser.Gone(): // the document lets go by itself when it loses the host
		default:
			l.closeErr = fmt.Errorf("the browser did not confirm that it released the microphone: %w", err)
		}
	}
	if p := l.peer.Load(); p != nil {
		p.close()
	}
	l.frames.Close()
	l.notices.Close()
	close(l.released)
}
