package offscreen_test

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"

	"github.com/voiceagent/voiceagent/internal/browsertest"
	"github.com/voiceagent/voiceagent/internal/pulsetest"
	"github.com/voiceagent/voiceagent/offscreen"
)

func (c *call) wantNotice(t *testing.T, words string) {
	t.Helper()
	if notice := receive(t, c.Notices()); !strings.Contains(notice, words) {
		t.Errorf("got the notice %q (link: %v), want %q", notice, c.Err(), words)
	}
}

func TestDevices(t *testing.T) {
	t.Parallel()
	card := pulsetest.Start(t)
	headset, headphones := card.AddMicrophone("headset"), card.AddSpeaker("headphones")
	r := launch(t, card, nil)
	r.chromium.SetMicrophone(browser.PermissionSettingGranted)
	chosen := offscreen.Devices{Input: r.deviceID(t, "headset"), Output: r.deviceID(t, "headphones")}

	c := open(t, r.browser, offscreen.Devices{Input: "long gone", Output: "long gone"})
	t.Run("missing ones give way to the default", func(t *testing.T) {
		c.wantNotice(t, "speaker is not available")
		c.wantNotice(t, "microphone is not available")
		c.wantHears(t, card.Microphone)
		c.wantPlaysOn(t, card.Speaker)
	})

	t.Run("a switch keeps the mute and frees the old microphone", func(t *testing.T) {
		must(t, c.Mute(t.Context(), true))
		must(t, c.Switch(t.Context(), chosen))
		if level := peak(c.listen(t, headset)); level > 8 {
			t.Errorf("audio with a peak of %.0f left the muted microphone", level)
		}
		must(t, c.Mute(t.Context(), false))
		c.wantHears(t, headset)
		c.wantPlaysOn(t, headphones)
		if card.Microphone.InUse() {
			t.Error("the old microphone is still open")
		}
	})

	t.Run("unplugged ones give way to the default", func(t *testing.T) {
		headset.Remove()
		c.wantNotice(t, "microphone is not available")
		c.wantHears(t, card.Microphone)
		headphones.Remove()
		c.wantNotice(t, "speaker is not available")
		c.wantPlaysOn(t, card.Speaker)
	})

	spare := card.AddMicrophone("spare")
	t.Run("an unplugged default gives way to the next", func(t *testing.T) {
		card.Microphone.Remove()
		browsertest.Eventually(t, "the spare to be in use", spare.InUse)
		c.wantHears(t, spare)
	})

	t.Run("the link ends with the last microphone", func(t *testing.T) {
		spare.Remove()
		c.wantFailed(t)
	})

	t.Run("none opens without a microphone", func(t *testing.T) { r.wantRefusal(t, "", "No microphone") })
}
