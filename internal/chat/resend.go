package chat

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/voiceagent/voiceagent/internal/store"
)

const replacedIntro = "I took back a message, but these things had really been done for it. Do not do them again, and tell me if they no longer fit what I ask.\n"

var (
	errNoTurn = errors.New("That message is no longer in the open chat.")
	errRepeat = errors.New("Not run: exactly this was already done before the message was sent again. Tell the user so; they can ask for it in a new message.")
)

// repeatable are the tools that change only what the user sees, so a turn that is sent again may repeat them.
var repeatable = []string{"navigate", "tabs", "windows", "scroll", "hover", "highlight", "wait", "screenshot"}

// Rewind takes back a turn and all after it, so that it can be sent again, in
// other words if edited is not empty. It returns the words to send, and makes the
// turn's files pending. A turn in which something was done stays, as replaced.
// The caller must have stopped any reply.
func (c *Current) Rewind(ctx context.Context, id, edited string) (words string, err error) {
	// Without the summary, the model needs the turns that it stood for.
	undoesSummary := func(ch *chat) bool { return ch.find(id) <= ch.find(ch.summarized) }
	ch, err := c.lockUnshelved(ctx, undoesSummary)
	if err != nil {
		return "", err
	}
	var attached []File
	if i := ch.find(id); i >= 0 {
		attached = ch.turns[i].Attached
	}
	c.mu.Unlock()
	var files []*file
	for _, f := range attached {
		content, err := c.content(ctx, ch, f.ID)
		if err != nil {
			return "", fmt.Errorf("%q cannot be sent again. %w", f.Name, err)
		}
		f.ID = store.NewID()
		files = append(files, &file{File: f, text: content.Text, data: content.Data})
	}

	open, err := c.lockUnshelved(ctx, undoesSummary)
	if err != nil {
		return "", err
	}
	defer c.mu.Unlock()
	at := ch.find(id)
	if at < 0 || ch != open {
		return "", errNoTurn
	}
	first := ch.turns[at]
	if first.Command && edited == "" {
		return "", errors.New("That was a command, so there is no answer to write again. Give it once more to repeat it.")
	}
	c.takeBack(ch, at)
	c.setPending(ch, append(files, ch.pending...))
	return cmp.Or(edited, first.Question), nil
}

func (c *Current) takeBack(ch *chat, at int) {
	if ch.stopCompacting(); ch.find(ch.summarized) >= at {
		ch.summary, ch.summarized = "", ""
		c.saveChat(ch)
	}
	kept := slices.Clone(ch.turns[:at])
	var dropped []string
	for _, t := range ch.turns[at:] {
		if t.deeds() == "" {
			t.dropped, dropped = true, append(dropped, t.ID)
			continue
		}
		t.Replaced, kept = true, append(kept, t)
		c.saveTurn(t)
	}
	if ch.turns = kept; len(kept) == 0 {
		ch.title = ""
	}
	c.write(ch, func(ctx context.Context, s *store.Store) error { return s.DeleteTurns(ctx, ch.id, dropped...) })
	c.renumber()
}

// deeds lists, a line each, what was really done in the turn.
func (t *turn) deeds() string {
	var list strings.Builder
	for _, s := range t.Steps {
		if !s.Acted {
			continue
		}
		what := s.Tool + " " + s.Arguments
		if t.Command {
			what = fmt.Sprintf("the command %q", head(t.Question, maxOutcome))
		}
		if s.Site != "" {
			what += " on " + s.Site
		}
		if s.State != done {
			s.Outcome = "It was cut short, and may have taken effect."
		}
		fmt.Fprintln(&list, strings.TrimSpace("Done: "+what+". "+s.Outcome))
	}
	for _, f := range t.Made {
		if f.Kind == string(store.FileMade) {
			fmt.Fprintf(&list, "Done: made the file %q.\n", f.Name)
		}
	}
	return list.String()
}

// repeats reports whether a turn that this one replaces has already taken a step. The
// model is told of those too, but a step must not be taken twice because it paid no heed.
func (t *turn) repeats(s step) bool {
	if slices.Contains(repeatable, s.Tool) {
		return false
	}
	turns := t.chat.turns
	for i := slices.Index(turns, t) - 1; i >= 0 && turns[i].Replaced; i-- {
		if slices.ContainsFunc(turns[i].Steps, func(old step) bool { return old.Acted && old.Fingerprint == s.Fingerprint }) {
			return true
		}
	}
	return false
}

// Rate records what the user thinks of a reply: -1, 1, or 0 for nothing.
func (c *Current) Rate(ctx context.Context, id string, rating int) error {
	if rating < -1 || rating > 1 {
		return fmt.Errorf("A rating is -1, 0 or 1, not %d.", rating)
	}
	ch, err := c.lockUnshelved(ctx, func(ch *chat) bool { return ch.find(id) < 0 })
	if err != nil {
		return err
	}
	defer c.mu.Unlock()
	i := ch.find(id)
	if i < 0 {
		return errNoTurn
	}
	t := ch.turns[i]
	t.Rating = rating
	c.saveTurn(t)
	c.touch(t)
	return nil
}
