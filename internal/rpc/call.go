package rpc

import (
	"context"
	"encoding/json"
)

func (c *Conn) call(ctx context.Context, method string, lane Lane, params any) (json.RawMessage, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	raw, err := json.Marshal(params)
	if err != nil {
		return nil, err
	}
	answer := make(chan message, 1)
	c.mu.Lock()
	c.lastID++
	id := c.lastID
	c.waiting[id] = answer
	c.mu.Unlock()
	defer c.forget(id)

	if err := c.send(ctx, lane, message{ID: &id, Method: method, Params: raw}); err != nil {
		return nil, err
	}
	select {
	case m := <-answer:
		return m.outcome()
	case <-c.closed:
		err = ErrClosed
	case <-ctx.Done():
		err = ctx.Err()
		// On the call's own lane, so that it cannot overtake the call.
		_ = c.notifyOn(lane, cancelMethod, cancellation{ID: id})
	}
	// An answer that has already arrived may report an effect, so it wins.
	select {
	case m := <-answer:
		return m.outcome()
	default:
		return nil, err
	}
}

func (m message) outcome() (json.RawMessage, error) {
	if m.Error != nil {
		return nil, m.Error
	}
	return m.Result, nil
}

func (c *Conn) forget(id int64) (answer chan<- message) {
	c.mu.Lock()
	defer c.mu.Unlock()
	answer = c.waiting[id]
	delete(c.waiting, id)
	return answer
}

// deliver hands an answer to its call, if that is still waiting.
func (c *Conn) deliver(m message) {
	if m.ID == nil {
		return
	}
	if answer := c.forget(*m.ID); answer != nil {
		answer <- m
	}
}

func (c *Conn) notify(method string, params any) error {
	return c.notifyOn(Urgent, method, params)
}

func (c *Conn) notifyOn(lane Lane, method string, params any) error {
	raw, err := json.Marshal(params)
	if err != nil {
		return err
	}
	return c.send(context.Background(), lane, message{Method: method, Params: raw})
}
