package live

import (
	"context"
	"crypto/rand"
	"sync"
	"time"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/internal/protocol"
	"github.com/voiceagent/voiceagent/internal/remote"
	"github.com/voiceagent/voiceagent/internal/rpc"
)

// hangUpTime keeps a browser that does not answer from holding up the session.
const hangUpTime = 2 * time.Second

var errNoNetwork = remote.Errorf(engine.Offline, "This computer has no network to place the call on. Connect it, then try again.")

// A Browser carries calls in the document that holds its microphone, which must be open.
type Browser struct {
	conn *rpc.Conn
	stop func()

	mu     sync.Mutex
	id     string // of the latest call, which is the only one that the browser keeps
	signal func(Signal)
}

// NewBrowser returns the browser at the other end of conn. The caller must close it.
func NewBrowser(conn *rpc.Conn) *Browser {
	b := &Browser{conn: conn}
	b.stop = protocol.CallChanged.Handle(conn, b.changed)
	return b
}

// Close stops listening to the browser.
func (b *Browser) Close() { b.stop() }

func (b *Browser) changed(news protocol.CallNews) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.signal == nil || news.ID != b.id {
		return
	}
	switch news.Kind {
	case "event":
		b.signal(Received(news.Event))
	case "sound", "silence":
		b.signal(Sounding(news.Kind == "sound"))
	case "lost":
		b.signal(Lost{})
	}
}

// Dial returns the way to call a service. Only the SDP passes between the two, and no token.
func (b *Browser) Dial(service Service) Dial {
	return func(ctx context.Context, opening Opening, signal func(Signal)) (Line, error) {
		l := browserLine{b.conn, rand.Text()}
		b.mu.Lock()
		if ctx.Err() == nil { // or a dial that was given up could take its successor's place
			b.id, b.signal = l.id, signal
		}
		b.mu.Unlock()
		if err := l.open(ctx, service, opening); err != nil {
			l.Close()
			return nil, err
		}
		return l, nil
	}
}

// A browserLine's messages fail only once the browser has gone, which ends the session.
type browserLine struct {
	conn *rpc.Conn
	id   string
}

func (l browserLine) open(ctx context.Context, service Service, opening Opening) error {
	offer, err := protocol.CallOffer.Call(ctx, l.conn, protocol.CallID{ID: l.id})
	if err != nil {
		return err
	}
	if offer.SDP == "" {
		return errNoNetwork
	}
	answer, err := service.Exchange(ctx, offer.SDP, opening)
	if err != nil {
		return err
	}
	if _, err = protocol.CallAnswer.Call(ctx, l.conn, protocol.CallSDP{ID: l.id, SDP: answer}); err != nil && ctx.Err() == nil {
		return &engine.Error{Kind: engine.Unavailable, Cause: err, Message: "The browser could not use ChatGPT's answer to the call. Update the browser, then try again."}
	}
	return err
}

func (l browserLine) Send(event []byte) {
	_ = protocol.CallSend.Send(l.conn, protocol.CallEvent{ID: l.id, Event: string(event)})
}

func (l browserLine) Connect(microphone, speaker bool) {
	_ = protocol.CallConnect.Send(l.conn, protocol.CallAudio{ID: l.id, Microphone: microphone, Speaker: speaker})
}

func (l browserLine) Close() {
	ctx, cancel := context.WithTimeout(context.Background(), hangUpTime)
	defer cancel()
	_, _ = protocol.CallHangUp.Call(ctx, l.conn, protocol.CallID{ID: l.id})
}
