package offscreen_test

import (
	"context"
	"fmt"
	"io"
	"net"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/voiceagent/voiceagent/internal/audio"
	"github.com/voiceagent/voiceagent/internal/pulsetest"
	"github.com/voiceagent/voiceagent/offscreen"
)

var candidate = regexp.MustCompile(`a=candidate:\S+ \d+ (\S+) \d+ (\S+) (\d+) typ`)

// A detour is a browser whose WebRTC runs through a proxy that the test can cut.
type detour struct {
	offscreen.Browser
	t    *testing.T
	life context.Context
	cut  func()
}

func newDetour(t *testing.T, b offscreen.Browser) *detour {
	d := &detour{Browser: b, t: t}
	d.life, d.cut = context.WithCancel(t.Context())
	return d
}

func (d *detour) Answer(ctx context.Context, answer string) error {
	var port string
	for _, match := range candidate.FindAllStringSubmatch(answer, -1) {
		if port = match[3]; match[1] != "tcp" || match[2] != "127.0.0.1" {
			d.t.Errorf("Go offers more than TCP on loopback: %s", match[0])
		}
	}
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	must(d.t, err)
	context.AfterFunc(d.life, func() { _ = listener.Close() })
	var proxy sync.WaitGroup
	d.t.Cleanup(proxy.Wait)
	proxy.Go(func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			context.AfterFunc(d.life, func() { _ = near.Close() })
			if far, err := net.Dial("tcp", "127.0.0.1:"+port); err == nil {
				context.AfterFunc(d.life, func() { _ = far.Close() })
				proxy.Go(func() { _, _ = io.Copy(near, far) })
				proxy.Go(func() { _, _ = io.Copy(far, near) })
			}
		}
	})
	proxyPort := strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
	return d.Browser.Answer(ctx, strings.ReplaceAll(answer, " "+port+" typ", " "+proxyPort+" typ"))
}

func TestFallsBackToMessaging(t *testing.T) {
	t.Parallel()
	r := newRig(t)

	t.Run("when WebRTC does not connect", func(t *testing.T) {
		d := newDetour(t, r.browser)
		d.cut()
		c := open(t, d, offscreen.Devices{})
		if got := c.Transport(); got != offscreen.Messaging {
			t.Errorf("the transport is %s", got)
		}
		c.wantHears(t, r.card.Microphone)
		c.wantPlaysOn(t, r.card.Speaker)
	})

	t.Run("when WebRTC fails in mid-reply", func(t *testing.T) {
		onQuietCard(t, func() error {
			d := newDetour(t, r.browser)
			c := open(t, d, offscreen.Devices{})
			defer c.Close()
			recording := r.card.Speaker.Record(audio.SpeakerRate)
			c.play(t, tone(500, time.Second))
			c.waitPlayed(t, audio.SpeakerRate/4)
			d.cut()
			c.play(t, tone(1500, time.Second)) // into the dead connection

			receive(t, c.Notices())
			if got := c.Transport(); got != offscreen.Messaging {
				t.Errorf("the transport is %s", got)
			}
			recorded := c.drain(t, recording)
			c.wantHears(t, r.card.Microphone)
			for _, pitch := range []float64{500, 1500} {
				if got := pulsetest.ToneLength(recorded, pitch, audio.SpeakerRate); (got - time.Second).Abs() > 60*time.Millisecond {
					return fmt.Errorf("a second at %.0f Hz played for %v", pitch, got)
				}
			}
			return nil
		})
	})
}
