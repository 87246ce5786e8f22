package chat

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/internal/store"
	"github.com/voiceagent/voiceagent/internal/untrusted"
)

// saveTurn stores a turn as it is when the write is made, so that one tried again undoes no later one. The lock is held.
func (c *Current) saveTurn(t *turn) {
	c.write(t.chat, func(ctx context.Context, s *store.Store) (err error) {
		c.mu.Lock()
		row, d, dropped := t.Turn, t.details, t.dropped
		d.Steps = slices.Clone(d.Steps)
		messages := append([]engine.Message{{Role: engine.RoleUser, Text: t.Question, Attached: t.attachedText()}}, t.messages...)
		if c.mu.Unlock(); dropped {
			return nil
		}
		if row.Details, err = json.Marshal(d); err != nil {
			return err
		}
		if row.Messages, err = encodeMessages(messages); err != nil {
			return err
		}
		return s.SaveTurn(ctx, row)
	})
}

func (c *Current) saveChat(ch *chat) {
	c.write(ch, func(ctx context.Context, s *store.Store) error {
		c.mu.Lock()
		tuning, summary, summarized := ch.tuning, ch.summary, ch.summarized
		c.mu.Unlock()
		return s.UpdateChat(ctx, ch.id, func(row *store.Chat) {
			row.Model, row.Effort, row.Summary, row.Summarized = "", tuning.Effort, summary, summarized
			if tuning.Model != "" {
				row.Model = tuning.Provider + ":" + tuning.Model
			}
		})
	})
}

// write queues a change to a chat, which the first one brings into the store. The lock is held.
func (c *Current) write(ch *chat, change func(context.Context, *store.Store) error) {
	c.writer.add(func(ctx context.Context) error { return change(ctx, ch.store) })
	if ch.stored {
		return
	}
	if ch.stored = true; ch.tuning != (Tuning{}) {
		c.saveChat(ch)
	}
	c.bookmark()
}

// load reads a chat from the store.
func (c *Current) load(ctx context.Context, id string) (*chat, error) {
	s := c.config.Store
	row, err := s.Chat(ctx, id)
	if err != nil {
		return nil, err
	}
	ch := &chat{id: id, store: s, stored: true, title: row.Title, tuning: Tuning{Effort: row.Effort}}
	if provider, model, ok := strings.Cut(row.Model, ":"); ok {
		ch.tuning.Provider, ch.tuning.Model = provider, model
	}
	if ch.turns, err = c.readTurns(ctx, ch, ""); err != nil {
		return nil, err
	}
	ch.tabHidden = len(ch.turns) > 0 && ch.turns[len(ch.turns)-1].TabHidden
	if ch.find(row.Summarized) >= 0 {
		ch.summary, ch.summarized = row.Summary, row.Summarized
		ch.shelve()
	}
	for _, t := range ch.turns[max(0, len(ch.turns)-pictureTurns):] {
		for _, f := range t.Attached {
			if !f.isPicture() {
				continue
			}
			if stored, err := s.File(ctx, f.ID); err == nil { // the model is told of one that is missing
				t.pictures = append(t.pictures, engine.Image{MediaType: f.MediaType, Data: stored.Data})
			}
		}
	}
	return ch, nil
}

// readTurns reads a chat's turns before the given one, or with "" all of them.
func (c *Current) readTurns(ctx context.Context, ch *chat, before string) ([]*turn, error) {
	rows, err := ch.store.Turns(ctx, ch.id, before, 0)
	if err != nil {
		return nil, err
	}
	turns := make([]*turn, len(rows))
	for i, row := range rows {
		if turns[i] = c.turnOf(ch, row); len(row.Details) > 0 {
			continue
		}
		if err := turns[i].adoptFiles(ctx); err != nil {
			return nil, err
		}
	}
	return turns, nil
}

// adoptFiles finds the attachments of a turn that another package stored, such as a quick question.
func (t *turn) adoptFiles(ctx context.Context) error {
	listed, err := t.chat.store.Files(ctx, t.Chat)
	for _, row := range listed {
		if row.Turn != t.ID || row.Kind != store.FileAttached {
			continue
		}
		if row, err = t.chat.store.File(ctx, row.ID); err != nil {
			break
		}
		f := file{text: row.Text, File: File{ID: row.ID, Kind: "selection", Name: row.Name, MediaType: row.MediaType, Address: row.Address, Bytes: int64(row.Size)}}
		f.show(min(len(f.text), defaultRoom/2))
		t.Attached, t.shown = append(t.Attached, f.File), paragraphs(t.shown, f.shown)
	}
	return err
}

// turnOf makes do with the question and the reply of a turn that another package stored.
func (c *Current) turnOf(ch *chat, row store.Turn) *turn {
	t := &turn{current: c, chat: ch, listed: true, Turn: row}
	t.Details, t.Messages, t.Heard = nil, nil, max(0, min(row.Heard, len(row.Reply)))
	if json.Unmarshal(row.Details, &t.details) != nil || t.State == "" {
		if t.details = (details{State: done}); row.Failure != "" {
			t.State = failed
		}
	}
	for i, s := range t.Steps {
		if s.State == running {
			t.Steps[i].State = stopped
		}
	}
	if messages, ok := decodeMessages(row.Messages); ok {
		t.shown, t.messages = messages[0].Attached, messages[1:]
	} else if row.Reply != "" {
		t.messages = []engine.Message{{Role: engine.RoleAssistant, Text: row.Reply}}
	}
	if t.State == running {
		t.cutOff()
	}
	return t
}

func isRunning(row store.Turn) bool {
	var d details
	return json.Unmarshal(row.Details, &d) == nil && d.State == running
}

const cutOffIntro = "The program was closed before I had finished. I had already done this:\n"

// cutOff ends a turn that was stored as it ran. The model must neither take up its question again nor forget its deeds.
func (t *turn) cutOff() {
	t.State, t.partial = stopped, true
	if deeds := t.deeds(); deeds != "" {
		t.messages = []engine.Message{{Role: engine.RoleAssistant, Text: cutOffIntro + untrusted.Mark(deeds)}}
	}
	t.Unanswered = len(t.messages) == 0
}
