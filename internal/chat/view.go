package chat

import (
	"cmp"
	"context"
	"slices"

	"github.com/voiceagent/voiceagent/internal/protocol"
)

const defaultPage, maxPage = 30, 200

// Changed delivers a signal after the open chat has changed. It is for one reader, who then calls [Current.Changes].
func (c *Current) Changed() <-chan struct{} { return c.changed }

func (c *Current) announce() {
	select {
	case c.changed <- struct{}{}:
	default:
	}
}

func (c *Current) touch(t *turn) {
	c.edits++
	if t.revision = c.edits; t.chat == c.chat && !slices.Contains(c.unseen, t) {
		c.unseen = append(c.unseen[max(0, len(c.unseen)-maxPage):], t) // there may be no reader
	}
	c.announce()
}

// renumber has the views fetch the turns again.
func (c *Current) renumber() {
	c.epoch, c.unseen = c.epoch+1, nil
	c.announce()
}

// Changes returns the open chat, with the turns that have changed since the last call. No reply is rendered.
func (c *Current) Changes() protocol.ChatPage {
	ch := c.lock()
	defer c.mu.Unlock()
	page := protocol.ChatPage{Chat: c.describe(ch)}
	for _, t := range c.unseen {
		if i := slices.Index(ch.turns, t); i >= 0 {
			page.Turns = append(page.Turns, c.describeTurn(t, i))
		}
	}
	c.unseen = nil
	return page
}

// Page returns the open chat with some of its turns. No reply is rendered.
func (c *Current) Page(ctx context.Context, r protocol.ChatRange) (protocol.ChatPage, error) {
	limit := min(cmp.Or(max(0, r.Limit), defaultPage), maxPage)
	end := func(ch *chat) int {
		if r.Before == "" {
			return len(ch.turns)
		}
		return max(0, ch.find(r.Before))
	}
	ch, err := c.lockUnshelved(ctx, func(ch *chat) bool { return end(ch) < limit })
	if err != nil {
		return protocol.ChatPage{}, err
	}
	defer c.mu.Unlock()
	return c.page(ch, end(ch), limit), nil
}

// Latest returns the open chat with up to limit of its last turns, without reading the store.
func (c *Current) Latest(limit int) protocol.ChatPage {
	ch := c.lock()
	defer c.mu.Unlock()
	return c.page(ch, len(ch.turns), limit)
}

func (c *Current) page(ch *chat, end, limit int) protocol.ChatPage {
	start := max(0, end-limit)
	page := protocol.ChatPage{Chat: c.describe(ch), Turns: []protocol.ChatTurn{}, More: ch.shelved+start > 0}
	for i, t := range ch.turns[start:end] {
		page.Turns = append(page.Turns, c.describeTurn(t, start+i))
	}
	return page
}

func (c *Current) describe(ch *chat) protocol.Chat {
	pending := []protocol.ChatFile{}
	for _, f := range ch.pending {
		pending = append(pending, protocol.ChatFile(f.File))
	}
	return protocol.Chat{
		ID: ch.id, Epoch: c.epoch, Title: ch.title, Private: ch.private, Model: ch.tuning.Model, Effort: ch.tuning.Effort,
		Tab: !ch.tabHidden, Pending: pending,
		Busy: slices.ContainsFunc(ch.turns, func(t *turn) bool { return t.shownState() == running }),
	}
}

func (c *Current) describeTurn(t *turn, index int) protocol.ChatTurn {
	shown := protocol.ChatTurn{
		ID: t.ID, Epoch: c.epoch, Index: t.chat.shelved + index, Revision: t.revision, At: t.Created.UnixMilli(), State: string(t.shownState()),
		Question: t.Question, Spoken: t.Spoken, Attached: describeFiles(t.Attached),
		Steps: []protocol.ChatStep{}, Reply: t.Reply, Made: describeFiles(t.Made), Failure: t.Failure,
		Command: t.Command, Replaced: t.Replaced, Model: t.Model, Cost: t.Cost, Millis: t.Duration.Milliseconds(), Rating: t.Rating,
	}
	if t.State == stopped {
		shown.Heard = t.Reply[:t.Heard]
	}
	for _, s := range t.Steps {
		shown.Steps = append(shown.Steps, protocol.ChatStep{Tool: s.Tool, Site: s.Site, State: string(s.State), Outcome: s.Account, Approval: s.Approval})
	}
	return shown
}

func describeFiles(files []File) []protocol.ChatFile {
	shown := make([]protocol.ChatFile, len(files))
	for i, f := range files {
		shown[i] = protocol.ChatFile(f)
	}
	return shown
}
