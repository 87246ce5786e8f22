package remote

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/voiceagent/voiceagent/engine"
)

const (
	// An HTTP/1.1 connection carries one request at a time, and a turn may
	// have a transcription, a reply and two clauses of speech under way.
	warmConnections = 4

	// suspectAfter is a silence long enough to put a connection in doubt.
	suspectAfter = 4 * time.Second

	// clearingTime lets the transport forget an abandoned request.
	clearingTime = 100 * time.Millisecond

	maxProbeSize = 4 << 20
)

// Warm leaves enough connections open for one turn, by fetching path. Those
// that have gone quiet, as they do when the network changes, are replaced. Any
// answer will do, except that a refused key is reported.
func (c *Client) Warm(ctx context.Context, path string) error {
	probe, cancel := context.WithTimeout(ctx, suspectAfter)
	defer cancel()
	err := c.fill(probe, path)
	if err == nil || probe.Err() == nil {
		return err
	}
	select {
	case <-time.After(clearingTime):
		return c.fill(ctx, path)
	case <-ctx.Done():
		return ctx.Err()
	}
}

// fill leaves each reply unread until the last has come, so that each takes a connection of its own.
func (c *Client) fill(ctx context.Context, path string) error {
	var held []*Response
	defer func() {
		for _, resp := range held {
			resp.Drain()
			_ = resp.Close()
		}
	}()
	for range warmConnections {
		resp, err := c.roundTrip(ctx, http.MethodGet, path, "", nil, maxProbeSize)
		if err != nil {
			return err
		}
		held = append(held, resp)
		if resp.status/100 != 2 {
			if err := resp.rejection(); Is(err, engine.BadKey) {
				return err
			}
			return nil
		}
		if resp.multiplexed {
			break
		}
	}
	return nil
}

// suspectConnections follows a failure to hear from the service since a given
// time. When one connection has died, the idle ones have mostly died with it.
// A quick cancellation is only the user speaking again, and costs none of them.
func (c *Client) suspectConnections(ctx context.Context, since time.Time) {
	cause := context.Cause(ctx)
	if cause == nil || errors.Is(cause, context.DeadlineExceeded) || Is(cause, engine.Stalled) || time.Since(since) >= suspectAfter {
		// An HTTP/2 connection is not idle until the abandoned request has been
		// cleared from it, so the closing waits for the next request.
		c.suspect.Store(true)
	}
}
