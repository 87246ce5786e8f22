package chat

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/internal/ledger"
	"github.com/voiceagent/voiceagent/internal/prose"
	"github.com/voiceagent/voiceagent/internal/store"
	"github.com/voiceagent/voiceagent/voice"
)

// maxTitle is the store's limit, in characters.
const maxTitle = 120

// A state is how far a turn or a step has got.
type state string

const (
	running state = "running"
	done    state = "done"
	stopped state = "stopped"
	failed  state = "failed"
)

// A turn is a question and what came of it. The lock of its [Current] guards it.
type turn struct {
	current *Current
	chat    *chat
	store.Turn
	details

	listed   bool // it is certain, and not private
	dropped  bool
	partial  bool // it was read from the store while it ran, here or in another process
	settling int  // how many of its ends are on their way to the disk
	revision int
	began    time.Time
	reasoner engine.Reasoner // that was consulted, until the turn ends

	offered  []*file // pending as it began, and not yet taken
	files    []*file // taken or made, and not yet in the store
	shown    string  // what the model is shown of its files
	extra    string  // and of a slash command
	pictures []engine.Image
	page     string // that went with it, until it is stored
	messages []engine.Message
}

type turnKey struct{}

// Begin implements [voice.History].
func (c *Current) Begin() voice.Turn { return c.BeginWith("") }

// BeginWith is Begin for a turn that a model may answer without being consulted, as a call's voice does.
func (c *Current) BeginWith(model string) voice.Turn {
	ch := c.lock()
	defer c.mu.Unlock()
	return &turn{
		current: c, chat: ch, began: time.Now(), offered: slices.Clone(ch.pending),
		Turn: store.Turn{ID: store.NewID(), Chat: ch.id, Model: model},
	}
}

// Context implements [voice.Turn].
func (t *turn) Context(ctx context.Context) context.Context {
	return context.WithValue(ledger.In(ctx, t.chat.id, t.chat.private), turnKey{}, t)
}

// Report implements [voice.Turn]. On a call, a turn that has ended may go on.
func (t *turn) Report(r voice.Record) {
	c, ch := t.current, t.chat
	c.mu.Lock()
	defer c.mu.Unlock()
	defer c.touch(t)

	forModel := !r.Job && (!t.listed || t.Command)
	t.Question, t.Spoken, t.Command, t.Reply, t.State = r.Question, !r.Typed, r.Job, r.Reply, running
	if !t.listed {
		t.Created, t.TabHidden = time.Now(), ch.tabHidden
		c.writer.failing.Store(false)
		c.writer.retry()
	}
	if earlier := t.joins(r.Question); forModel && earlier != nil {
		t.succeed(earlier)
	} else if !t.listed {
		ch.turns = append(ch.turns, t)
	}
	if t.listed = true; ch.title == "" {
		ch.title, _ = prose.CutAt(strings.Join(strings.Fields(head(r.Question, 2*maxTitle)), " "), maxTitle)
	}
	if forModel {
		t.takeFiles()
	}
	if t.messages = withoutPictures(r.Messages); r.Unanswered {
		t.messages = nil
	}
	if r.Ended {
		t.end(r)
	} else if forModel { // so that a crash loses no question
		c.saveTurn(t)
	}
}

// joins returns the turn before this one, if it got no answer and question takes it up.
func (t *turn) joins(question string) *turn {
	turns := t.chat.turns
	if i := slices.Index(turns, t); i >= 0 {
		turns = turns[:i]
	}
	if len(turns) == 0 {
		return nil
	}
	last := turns[len(turns)-1]
	if !last.Unanswered || last.Command || last.Replaced || !strings.HasPrefix(question, last.Question) {
		return nil
	}
	return last
}

// succeed takes an unanswered turn's place and its files.
func (t *turn) succeed(earlier *turn) {
	ch := t.chat
	if t.listed {
		ch.turns = slices.DeleteFunc(ch.turns, func(other *turn) bool { return other == t })
		t.current.renumber()
	}
	ch.turns[slices.Index(ch.turns, earlier)], earlier.dropped = t, true
	t.ID, t.Created, t.Cost = earlier.ID, earlier.Created, t.Cost+earlier.Cost
	t.Attached, t.files, t.shown, t.pictures = earlier.Attached, earlier.files, earlier.shown, earlier.pictures
}

// takeFiles makes the turn's the files that the model is shown with it.
func (t *turn) takeFiles() {
	t.shown, t.pictures = withFiles(t.shown, t.pictures, t.offered)
	for _, f := range t.offered {
		t.chat.pending = slices.DeleteFunc(t.chat.pending, func(pending *file) bool { return pending == f })
		t.Attached = append(t.Attached, f.File)
		t.keep(f, store.FileAttached)
	}
	t.offered = nil
}

func (t *turn) attachedText() string { return paragraphs(t.shown, t.extra) }

func (t *turn) end(r voice.Record) {
	if t.Command {
		t.Model = ""
	}
	t.Duration, t.Unanswered, t.Heard, t.Failure = time.Since(t.began), r.Unanswered, len(t.Reply), ""
	if t.State = done; !r.Whole {
		t.State, t.Heard = stopped, sharedStart(t.Reply, r.Heard)
	}
	if r.Err != nil {
		t.State, t.Failure = failed, r.Err.Error()
	}
	c, ch := t.current, t.chat
	c.saveTurn(t)
	t.settle()
	c.keepPage(ch, t.page, "", "")
	if t.page = ""; len(ch.turns) > pictureTurns {
		ch.turns[len(ch.turns)-1-pictureTurns].pictures = nil
	}
	c.compactIfDue(ch, t.reasoner)
	t.reasoner = nil
}

// settle has the views show a turn as running until its end is stored, or they have been told why it is not.
func (t *turn) settle() {
	c := t.current
	t.settling++
	c.writer.add(func(context.Context) error {
		c.mu.Lock()
		defer c.mu.Unlock()
		t.settling--
		c.touch(t)
		return nil
	})
}

// shownState is what the views are told, so a turn that they show as ended outlasts a crash.
func (t *turn) shownState() state {
	if t.settling > 0 {
		return running
	}
	return t.State
}

// withoutPictures drops tools' pictures, which are costly to send again and soon out of date.
func withoutPictures(messages []engine.Message) []engine.Message {
	messages = slices.Clone(messages)
	for i, m := range messages {
		if len(m.Images) > 0 {
			messages[i].Images, messages[i].Text = nil, m.Text+pictureGone
		}
	}
	return messages
}
