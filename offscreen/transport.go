package offscreen

import (
	"context"
	"fmt"
	"log/slog"
	"time"
)

// connectTimeout is some twenty times what WebRTC needs on an idle machine.
const connectTimeout = 5 * time.Second

// A Transport is the way that audio travels.
type Transport string

// The transports.
const (
	WebRTC    Transport = "webrtc"
	Messaging Transport = "messaging" // through the [Browser]
)

// Transport returns the transport in use. It can change once, from [WebRTC] to
// [Messaging], and a notice follows when it does.
func (l *Link) Transport() Transport {
	if l.peer.Load() != nil {
		return WebRTC
	}
	return Messaging
}

func (l *Link) connect(ctx context.Context, devices Devices) error {
	events := Events{Captured: l.frames.Send, Played: l.queue.PlayedTo, Changed: l.notices.Send, Lost: l.end}
	offer, err := l.browser.Open(ctx, devices, events)
	if err != nil {
		return err
	}
	if offer != "" {
		err := l.handshake(ctx, offer, events)
		if err == nil || ctx.Err() != nil {
			return err
		}
		slog.Info("WebRTC did not connect; relaying audio", "error", err)
	}
	return l.browser.Relay(ctx)
}

func (l *Link) handshake(ctx context.Context, offer string, events Events) error {
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	p, err := newPeer(events)
	if err != nil {
		return err
	}
	if err := p.connect(ctx, offer, l.browser.Answer); err != nil {
		p.close()
		return err
	}
	l.peer.Store(p)
	return nil
}

// supervise returns the reason that the link ends.
func (l *Link) supervise() error {
	for {
		var broken <-chan error
		if p := l.peer.Load(); p != nil {
			broken = p.broken
		}
		select {
		case <-l.life.Done():
			return l.Err()
		case <-l.browser.Gone():
			return errBrowserGone
		case cause := <-broken:
			slog.Info("WebRTC failed; relaying audio", "error", cause)
			if err := l.fallBack(); err != nil {
				return fmt.Errorf("The audio link to the browser failed. Start again from the VoiceAgent popup. (%w)", err)
			}
			l.notices.Send("The audio link dropped out and is back. Repeat anything that was missed.")
		}
	}
}

// fallBack moves from WebRTC to messaging. Nobody knows how much of the queue
// got through, so all of it goes again and the document drops what it has.
func (l *Link) fallBack() error {
	ctx, cancel := context.WithTimeout(l.life, browserTimeout)
	defer cancel()
	if err := l.browser.Relay(ctx); err != nil {
		return err
	}
	l.sending.Lock()
	p := l.peer.Swap(nil)
	err := l.send(l.queue.Pending())
	l.sending.Unlock()
	p.close()
	return err
}
