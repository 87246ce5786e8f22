package chat

import (
	"context"
	"slices"
)

// heldTurns is how many of the latest turns stay in memory even if the summary stands for them.
// The panel shows fewer, and a call is told of no more as it opens.
const heldTurns = 64

// shelve lets go of the turns that neither the model nor a view is likely to need again. They must be in the store.
func (ch *chat) shelve() {
	if n := min(ch.find(ch.summarized), len(ch.turns)-heldTurns); n > 0 {
		ch.turns, ch.shelved = slices.Clone(ch.turns[n:]), ch.shelved+n
	}
}

// shelveOnceStored shelves after the writes that are queued, unless one has failed.
func (c *Current) shelveOnceStored(ch *chat) {
	c.writer.add(func(context.Context) error {
		c.mu.Lock()
		defer c.mu.Unlock()
		if len(c.writer.owed) == 0 {
			ch.shelve()
			clear(ch.pages)
		}
		return nil
	})
}

// lockUnshelved is [Current.lock], but first reads the shelved turns back if they are needed.
// They then stay until the next summary. After an error the lock is not held.
func (c *Current) lockUnshelved(ctx context.Context, needed func(*chat) bool) (*chat, error) {
	ch := c.lock()
	for ; ch.shelved > 0 && needed(ch); ch = c.chat {
		oldest := ch.turns[0].ID
		c.mu.Unlock()
		c.writer.flush(ctx)
		earlier, err := c.readTurns(ctx, ch, oldest)
		if err != nil {
			return nil, err
		}
		if c.mu.Lock(); ch.find(oldest) != 0 {
			continue
		}
		// The store has the turns in another order if a write was made late, and other turns if another process has written.
		earlier = slices.DeleteFunc(earlier, func(t *turn) bool { return ch.find(t.ID) >= 0 })
		if len(earlier) != ch.shelved {
			c.renumber()
		}
		ch.turns, ch.shelved = append(earlier, ch.turns...), 0
	}
	return ch, nil
}
