package host

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/voiceagent/voiceagent/internal/chat"
	"github.com/voiceagent/voiceagent/internal/handsfree"
	"github.com/voiceagent/voiceagent/internal/markdown"
	"github.com/voiceagent/voiceagent/internal/protocol"
	"github.com/voiceagent/voiceagent/internal/store"
	"github.com/voiceagent/voiceagent/voice"
)

// chatInterval is the least time between two rounds of news about the chat.
const chatInterval = 50 * time.Millisecond

// chatViews is what the host keeps for the views of the chat.
type chatViews struct {
	watched atomic.Bool
	efforts atomic.Pointer[[]string]    // of the plan in effect
	nudged  chan struct{}               // one of those has changed
	tuning  atomic.Pointer[chat.Tuning] // which that plan has
	moving  sync.Mutex                  // held while the chat changes and the conversation follows it
}

func (v *chatViews) nudge() {
	select {
	case v.nudged <- struct{}{}:
	default:
	}
}

// openChat must precede any use of the chat. Closing it waits for all to be stored.
func (h *host) openChat() (closeChat func()) {
	h.chatViews.nudged = make(chan struct{}, 1)
	h.chat = handsfree.NewChat(chat.Config{Store: h.store, Bookmarks: h.home, Failed: func(err error) {
		h.log.Warn("the store failed", "error", err)
		h.board.notice("This chat is not being saved. " + err.Error())
	}})
	h.tools.PrivateStore = func(id string) *store.Store {
		if s := h.chat.Store(); h.chat.ID() == id {
			return s
		}
		return nil
	}
	return h.chat.Close
}

func (h *host) serveChat() {
	c := h.browser
	protocol.ChatGet.Handle(c, func(ctx context.Context, r protocol.ChatRange) (protocol.ChatPage, error) {
		page, err := h.chat.Page(ctx, r)
		if err != nil {
			return page, err
		}
		return h.rendered(page), nil
	})
	protocol.ChatWatch.Handle(c, func(_ context.Context, w protocol.ChatWatching) (none, error) {
		h.chatViews.watched.Store(w.Watching)
		h.chatViews.nudge()
		return none{}, nil
	})
	protocol.ChatNew.Handle(c, h.newChat)
	protocol.ChatOpen.Handle(c, func(ctx context.Context, ref protocol.ChatRef) (none, error) {
		return none{}, h.moveChat(ctx, func() (bool, error) {
			if ref.ID == h.chat.ID() {
				return false, nil
			}
			return true, h.chat.Open(ctx, ref.ID)
		})
	})
	protocol.ChatStop.Handle(c, command(h.stopReply))
	protocol.ChatResend.Handle(c, h.resend)
	protocol.ChatRate.Handle(c, func(ctx context.Context, r protocol.Rating) (none, error) {
		return none{}, h.chat.Rate(ctx, r.Turn, r.Rating)
	})
	protocol.ChatTune.Handle(c, h.tune)
	protocol.ChatShareTab.Handle(c, func(_ context.Context, t protocol.TabSharing) (none, error) {
		h.chat.ShareTab(t.Shared)
		return none{}, nil
	})
	protocol.ChatAttach.Handle(c, h.attach)
	protocol.ChatDetach.Handle(c, func(_ context.Context, ref protocol.ChatRef) (none, error) {
		h.chat.Detach(ref.ID)
		return none{}, nil
	})
	protocol.ChatFileGet.Handle(c, h.chatFile)
}

// publishChat sends the chat's changes to the extension until ctx ends.
func (h *host) publishChat(ctx context.Context) {
	var shown protocol.Chat
	for {
		select {
		case <-h.chat.Changed():
		case <-h.chatViews.nudged:
		case <-ctx.Done():
			return
		}
		if !h.chatViews.watched.Load() {
			shown = protocol.Chat{}
			continue
		}
		// Sending fails only once the link has closed, which ends ctx too.
		page := h.rendered(h.chat.Changes())
		if !reflect.DeepEqual(page.Chat, shown) {
			shown = page.Chat
			_ = protocol.ChatChanged.Send(h.browser, shown)
		}
		for _, turn := range page.Turns {
			_ = protocol.ChatTurnChanged.Send(h.browser, turn)
		}
		select {
		case <-time.After(chatInterval):
		case <-ctx.Done():
		}
	}
}

func (h *host) rendered(page protocol.ChatPage) protocol.ChatPage {
	page.Chat.Efforts = []string{}
	if efforts := h.chatViews.efforts.Load(); efforts != nil {
		page.Chat.Efforts = *efforts
	}
	for i, turn := range page.Turns {
		page.Turns[i].ReplyHTML = markdown.Rich(turn.Reply)
	}
	return page
}

// followStore takes up another view's or process's change to the open chat.
func (h *host) followStore(topic store.Topic) {
	if topic == store.TopicChats || topic == store.TopicAll {
		_ = h.moveChat(h.ctx, func() (bool, error) { return h.chat.Follow(h.ctx), nil }) // which cannot fail
	}
}

// newChat may be called from a private job, which it lets finish.
func (h *host) newChat(ctx context.Context, n protocol.NewChat) (none, error) {
	return none{}, h.moveChat(ctx, func() (bool, error) {
		h.chat.Start(n.Private)
		return true, nil
	})
}

// moveChat has the conversation, the popup and the stages follow a change of the chat's turns.
func (h *host) moveChat(ctx context.Context, move func() (moved bool, err error)) error {
	h.chatViews.moving.Lock()
	moved, err := move()
	h.showChat()
	if t := h.talker(); t != nil && moved && err == nil {
		t.reset()
	}
	if h.chatViews.moving.Unlock(); !moved || err != nil {
		return err
	}
	var last protocol.ChatTurn
	if turns := h.chat.Latest(1).Turns; len(turns) > 0 {
		last = turns[0]
	}
	h.board.update(func(v *view) { v.Heard, v.reply, v.Timing = last.Question, last.Reply, nil })
	if was := h.chatViews.tuning.Load(); *cmp.Or(was, new(chat.Tuning)) != h.chat.Tuning() {
		_ = h.beside(ctx, h.applySettings) // it has shown any failure
	}
	return nil
}

func (h *host) showChat() {
	id, private := h.chat.Identify()
	h.board.update(func(v *view) { v.chat, v.private = id, private })
}

// talker returns the conversation, spoken or written, if one has started.
func (h *host) talker() talker {
	if holder := h.microphone.current(); holder != nil && holder.hasStarted() {
		t, _ := holder.conversation.(talker)
		return t
	}
	return nil
}

func (h *host) stopReply(context.Context) error {
	h.clients.StopVoice()
	h.microphone.release(reciting, visiting)
	if t := h.talker(); t != nil {
		t.stop()
	}
	return nil
}

func (h *host) resend(ctx context.Context, r protocol.Resend) (none, error) {
	// Nothing is taken back unless it can be sent again.
	if r.Text = strings.TrimSpace(r.Text); len(r.Text) > voice.MaxTypedBytes {
		return none{}, fmt.Errorf("The text is %d bytes, over the limit of %d. Send less of it.", len(r.Text), voice.MaxTypedBytes)
	}
	h.awaitSettings()
	t, err := h.typist(ctx)
	if err != nil {
		return none{}, err
	}
	var words string
	err = h.moveChat(ctx, func() (_ bool, err error) {
		t.stop()
		words, err = h.chat.Rewind(ctx, r.Turn, r.Text)
		return true, err
	})
	if err != nil {
		return none{}, err
	}
	return none{}, t.send(words)
}
