// Package chat holds the open conversation. It outlasts voice sessions, and the
// chain, a call, typed turns and the terminal all add to it as a [voice.History].
//
// The open chat is in memory, under one lock that is never held for I/O. Writes
// to the store follow in order on a goroutine of their own, so a slow or broken
// disk delays no reply. Old turns that a summary stands for are shelved: they
// are in the store alone, and are read back when someone asks for one.
//
// Only what the user said or typed is ever the Text of a user message, which the
// gate trusts. Files, summaries and notes go in its Attached.
package chat

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/voiceagent/voiceagent/internal/config"
	"github.com/voiceagent/voiceagent/internal/store"
)

// Config connects a [Current] to its surroundings. Only Store is required.
type Config struct {
	Store   *store.Store
	Private bool // the first chat is

	// Bookmarks is where the open chat is noted, so that the next start goes on with it.
	Bookmarks config.Home

	// Standing returns text that follows the fixed instructions on every turn. It must not block.
	Standing func() string

	// Expand returns what goes to the model with the user's words, if anything. It must not block.
	Expand func(words string) (string, error)

	// Closed is called at the end of [Current.Close].
	Closed func()

	// Failed is told when the store starts to fail, from any goroutine.
	Failed func(error)
}

// A Current is whichever chat is open. Its methods are safe for concurrent use.
type Current struct {
	config  Config
	writer  writer
	resumed sync.Once
	changed chan struct{}
	workers sync.WaitGroup

	mu     sync.Mutex
	chat   *chat
	epoch  int
	edits  int     // to turns, which gives each its revision
	unseen []*turn // changed since [Current.Changes] was last called
	closed bool
}

// A chat is one conversation. The lock of its [Current] guards it.
type chat struct {
	id      string
	private bool
	store   *store.Store
	stored  bool // it has a row there

	title     string
	tuning    Tuning
	tabHidden bool
	shelved   int // how many turns came before these
	turns     []*turn
	pending   []*file
	pages     map[string]bool // those stored, by ID; only the writer uses it
	compaction
}

// New returns a new chat, or the bookmarked one, which is read on first use. The caller must close it.
func New(config Config) *Current {
	c := &Current{config: config, changed: make(chan struct{}, 1), writer: writer{failed: config.Failed}}
	c.chat = c.newChat(config.Private)
	return c
}

func (c *Current) newChat(private bool) *chat {
	ch := &chat{id: store.NewID(), private: private, store: c.config.Store}
	if private {
		ch.store = store.InMemory()
	}
	return ch
}

// lock returns the open chat, with the lock held.
func (c *Current) lock() *chat {
	c.resumed.Do(c.resume)
	c.mu.Lock()
	return c.chat
}

// Close returns once all that has been reported is stored. A private chat is then gone.
func (c *Current) Close() {
	c.mu.Lock()
	c.closed = true
	c.leave()
	c.mu.Unlock()
	c.workers.Wait()
	c.writer.flush(context.Background())
	if c.config.Closed != nil {
		c.config.Closed()
	}
}

// Start opens a new chat.
func (c *Current) Start(private bool) {
	c.lock()
	defer c.mu.Unlock()
	c.switchTo(c.newChat(private))
}

// Open opens a stored chat.
func (c *Current) Open(ctx context.Context, id string) error {
	c.writer.retry()
	c.writer.flush(ctx)
	ch, err := c.load(ctx, id)
	if errors.Is(err, store.ErrNotFound) {
		return errors.New("That chat has been deleted.")
	} else if err != nil {
		return err
	}
	c.lock()
	defer c.mu.Unlock()
	c.switchTo(ch)
	return nil
}

func (c *Current) switchTo(ch *chat) {
	c.leave()
	c.chat = ch
	c.bookmark()
	c.renumber()
}

func (c *Current) leave() {
	old := c.chat
	c.writer.retry()
	if old.stopCompacting(); old.private {
		c.writer.add(func(context.Context) error { return old.store.Close() })
	}
}

func (ch *chat) find(id string) int {
	return slices.IndexFunc(ch.turns, func(t *turn) bool { return t.ID == id })
}

func (ch *chat) busy() bool {
	return slices.ContainsFunc(ch.turns, func(t *turn) bool { return t.State == running })
}

// ID returns the open chat's.
func (c *Current) ID() string {
	defer c.mu.Unlock()
	return c.lock().id
}

// Private reports whether the open chat is.
func (c *Current) Private() bool {
	defer c.mu.Unlock()
	return c.lock().private
}

// Identify returns the open chat's ID, and whether that chat is private.
func (c *Current) Identify() (id string, private bool) {
	ch := c.lock()
	defer c.mu.Unlock()
	return ch.id, ch.private
}

// Store returns the store that holds the open chat, which is in memory if that is private.
func (c *Current) Store() *store.Store {
	defer c.mu.Unlock()
	return c.lock().store
}

// Standing returns the text that follows the fixed instructions.
func (c *Current) Standing() string {
	if c.config.Standing == nil {
		return ""
	}
	return c.config.Standing()
}
