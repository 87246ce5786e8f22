package engine

import (
	"context"
	"sync"
	"sync/atomic"
	"time"
)

// lateFactor is how many times its usual delay makes a request late.
const lateFactor = 3

// A hedge sends a late request a second time, and takes whichever answers first.
type hedge struct {
	least time.Duration // zero turns it off
	usual atomic.Int64  // the smoothed time to a first answer, so that a slow model is not always paid twice
}

func (h *hedge) delay() time.Duration {
	return max(h.least, lateFactor*time.Duration(h.usual.Load()))
}

func (h *hedge) observe(took time.Duration) {
	if usual := h.usual.Load(); !h.usual.CompareAndSwap(0, int64(took)) {
		h.usual.Store((3*usual + int64(took)) / 4)
	}
}

// A report is a piece of one request's output, or its end.
type report[Piece, Result any] struct {
	from   int
	piece  Piece
	ended  bool
	result Result
	err    error
}

// hedged runs request, and runs it again beside the first once that is late by
// the hedge's delay and extra. It calls take, on the caller's goroutine, with
// the pieces of the first to give any.
func hedged[Piece, Result any](
	ctx context.Context, h *hedge, extra time.Duration,
	request func(context.Context, func(Piece) error) (Result, error), take func(Piece) error,
) (none Result, err error) {
	if h.least == 0 {
		return request(ctx, take)
	}
	var requests sync.WaitGroup
	defer requests.Wait()
	race, endRace := context.WithCancel(ctx)
	defer endRace()

	reports := make(chan report[Piece, Result])
	var cancels []context.CancelFunc
	start := func() {
		ctx, cancel := context.WithCancel(race)
		from := len(cancels)
		cancels = append(cancels, cancel)
		send := func(r report[Piece, Result]) error {
			select {
			case reports <- r:
			case <-ctx.Done():
			}
			return ctx.Err()
		}
		requests.Go(func() {
			result, err := request(ctx, func(p Piece) error { return send(report[Piece, Result]{from: from, piece: p}) })
			_ = send(report[Piece, Result]{from: from, ended: true, result: result, err: err}) // unless nobody is waiting
		})
	}

	began, late := time.Now(), time.NewTimer(h.delay()+extra)
	defer late.Stop()
	start()
	for winner, failures := -1, 0; ; {
		var r report[Piece, Result]
		select {
		case <-ctx.Done():
			return none, ctx.Err()
		case <-late.C:
			start()
			continue
		case r = <-reports:
		}
		if winner < 0 && r.err == nil {
			winner = r.from
			late.Stop()
			h.observe(time.Since(began))
			if len(cancels) > 1 {
				cancels[1-winner]()
			}
		}
		switch {
		case winner < 0:
			if failures++; failures == len(cancels) {
				return r.result, r.err
			}
		case r.from != winner:
		case r.ended:
			return r.result, r.err
		default:
			if err := take(r.piece); err != nil {
				return none, err
			}
		}
	}
}
