package offscreen_test

import (
	"context"
	"errors"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/serviceworker"
	"github.com/chromedp/chromedp"

	"github.com/voiceagent/voiceagent/internal/browsertest"
	"github.com/voiceagent/voiceagent/internal/pulsetest"
	"github.com/voiceagent/voiceagent/offscreen"
)

// interrupted is a browser whose caller gives up once the microphone is open.
type interrupted struct {
	offscreen.Browser
	cancel func()
}

func (b interrupted) Answer(ctx context.Context, answer string) error {
	b.cancel()
	return b.Browser.Answer(ctx, answer)
}

func TestTheMicrophoneIsReleased(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	start := func(t *testing.T) *call {
		c := open(t, r.browser, offscreen.Devices{})
		browsertest.Eventually(t, "the microphone to be in use", r.card.Microphone.InUse)
		return c
	}

	t.Run("on Close", func(t *testing.T) {
		c := start(t)
		must(t, c.Close())
		must(t, c.Close())
		r.waitReleased(t)
		for _, err := range []error{c.Err(), c.Play(nil), c.Flush(), c.Mute(t.Context(), true)} {
			if !errors.Is(err, offscreen.ErrClosed) {
				t.Errorf("got %v, want ErrClosed", err)
			}
		}
	})

	t.Run("when Open is cancelled half-way", func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		if _, err := offscreen.Open(ctx, interrupted{r.browser, cancel}, offscreen.Devices{}); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v, want the cancellation", err)
		}
		r.waitReleased(t)
	})

	t.Run("when the document is closed", func(t *testing.T) {
		c := start(t)
		r.chromium.Worker().Eval("chrome.offscreen.closeDocument()", nil)
		c.wantFailed(t)
		r.waitReleased(t)
	})

	t.Run("when the host is lost", func(t *testing.T) {
		c := start(t)
		r.hangUp()
		c.wantFailed(t)
		must(t, c.Close())
		r.waitReleased(t)
	})
}

func TestAMicrophoneGrantedByFlagIsHeardUntilTheWorkerIsLost(t *testing.T) {
	t.Parallel()
	r := launch(t, pulsetest.Start(t), map[string]any{"use-fake-ui-for-media-stream": true})
	c := open(t, r.browser, offscreen.Devices{})
	c.wantHears(t, r.card.Microphone)
	stopWorker(t, r.chromium)
	c.wantFailed(t)
	r.waitReleased(t)
}

func (c *call) wantFailed(t *testing.T) {
	t.Helper()
	receive(t, c.ended)
	if err := c.Err(); err == nil || errors.Is(err, offscreen.ErrClosed) {
		t.Errorf("the link ended with %v, want a failure", err)
	}
}

func stopWorker(t *testing.T, chromium *browsertest.Browser) {
	page := chromium.Open(browsertest.Origin + "/manifest.json")
	for _, command := range []cdp.Command[cdp.Empty, cdp.Empty]{serviceworker.Enable, serviceworker.StopAllWorkers} {
		_, err := chromedp.Call(page.Context, command, cdp.Empty{})
		must(t, err)
	}
}
