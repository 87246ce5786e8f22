package rpc

import (
	"context"
	"encoding/json"
	"fmt"
)

// A Lane is an outgoing queue. Order is kept within a lane, and a bulk message
// gives way to urgent ones between its parts.
type Lane int

// The lanes.
const (
	Urgent Lane = iota
	Bulk
)

// A Method is a call with parameters P and result R.
type Method[P, R any] struct {
	Name string
	Lane Lane
}

// Call invokes the method on the peer. If ctx ends first, the peer is told to give up.
func (m Method[P, R]) Call(ctx context.Context, c *Conn, params P) (R, error) {
	var result R
	raw, err := c.call(ctx, m.Name, m.Lane, params)
	if err != nil {
		return result, err
	}
	if err := decode(raw, &result); err != nil {
		return result, fmt.Errorf("unreadable answer to %s: %w", m.Name, err)
	}
	return result, nil
}

// Handle makes c answer the method with fn, each call on a goroutine of its own.
func (m Method[P, R]) Handle(c *Conn, fn func(context.Context, P) (R, error)) {
	c.handle(m.Name, handler{lane: m.Lane, run: func(ctx context.Context, raw json.RawMessage) (any, error) {
		var params P
		if err := decode(raw, &params); err != nil {
			return nil, &Error{Code: codeInvalidParams, Message: fmt.Sprintf("bad parameters for %s: %v", m.Name, err)}
		}
		return fn(ctx, params)
	}})
}

// A Notification is an urgent message with parameters P and no answer.
type Notification[P any] struct {
	Name string
}

// Send queues the notification. It waits only while the queue is full.
func (n Notification[P]) Send(c *Conn, params P) error {
	return c.notify(n.Name, params)
}

// Handle makes c pass the notification to fn until the returned function is
// called. fn runs on the reading goroutine, in order of arrival, so it must not block.
func (n Notification[P]) Handle(c *Conn, fn func(P)) (stop func()) {
	return c.listen(n.Name, func(raw json.RawMessage) {
		var params P
		if decode(raw, &params) == nil {
			fn(params)
		}
	})
}

func decode(raw json.RawMessage, into any) error {
	if len(raw) == 0 {
		return nil
	}
	return json.Unmarshal(raw, into)
}
