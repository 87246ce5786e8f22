package offscreen_test

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"go.uber.org/goleak"

	"github.com/voiceagent/voiceagent/internal/audio"
	"github.com/voiceagent/voiceagent/internal/audiorpc"
	"github.com/voiceagent/voiceagent/internal/browsertest"
	"github.com/voiceagent/voiceagent/internal/pulsetest"
	"github.com/voiceagent/voiceagent/offscreen"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const (
	documentURL = browsertest.Origin + "/offscreen/"
	patience    = 30 * time.Second // only a failing test uses it up
)

// A rig is real Chromium with the real extension, on a virtual sound card.
type rig struct {
	card     *pulsetest.Card
	chromium *browsertest.Browser
	hangUp   func() // ends the host's side of native messaging
	browser  offscreen.Browser
}

// newRig starts a browser that may use the microphone.
func newRig(t testing.TB) *rig {
	t.Helper()
	r := launch(t, pulsetest.Start(t), nil)
	r.chromium.SetMicrophone(browser.PermissionSettingGranted)
	return r
}

func launch(t testing.TB, card *pulsetest.Card, flags map[string]any) *rig {
	t.Helper()
	// A long buffer rides out the stalls of a busy machine.
	all := map[string]any{"audio-buffer-size": "4096"}
	maps.Copy(all, flags)
	ctx, hangUp := context.WithCancel(t.Context())
	chromium, conn := browsertest.Connect(withContext{t, ctx}, browsertest.Options{Env: card.Env(), Flags: all}, nil)
	return &rig{card: card, chromium: chromium, hangUp: hangUp, browser: audiorpc.New(conn)}
}

type withContext struct {
	testing.TB
	ctx context.Context
}

func (t withContext) Context() context.Context { return t.ctx }

// waitReleased waits until the sound server itself sees the microphone free.
func (r *rig) waitReleased(t testing.TB) {
	t.Helper()
	browsertest.Eventually(t, "the microphone's release", func() bool {
		return !r.card.Microphone.InUse() && !r.chromium.Has(documentURL)
	})
}

// deviceID returns the browser's id for the device with a label.
func (r *rig) deviceID(t testing.TB, label string) (id string) {
	t.Helper()
	page := r.chromium.Open(browsertest.Origin + "/manifest.json")
	defer page.Close()
	page.Eval(fmt.Sprintf(
		`navigator.mediaDevices.enumerateDevices().then(all => all.find(d => d.label === %q).deviceId)`, label), &id)
	return id
}

// A call is an open link, and all that has come from its microphone.
type call struct {
	*offscreen.Link
	queued int64
	ended  chan struct{}

	mu    sync.Mutex
	heard []int16
}

func open(t testing.TB, b offscreen.Browser, devices offscreen.Devices) *call {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	link, err := offscreen.Open(ctx, b, devices)
	must(t, err)
	c := &call{Link: link, ended: make(chan struct{})}
	go func() {
		defer close(c.ended)
		for frame := range link.Frames() {
			c.mu.Lock()
			c.heard = append(c.heard, frame...)
			c.mu.Unlock()
		}
	}()
	t.Cleanup(func() {
		_ = link.Close() // the connection may be on its way down
		<-c.ended
	})
	return c
}

// listen returns what the link captures while words are spoken into m.
func (c *call) listen(t testing.TB, m *pulsetest.Microphone) []int16 {
	t.Helper()
	captured := func() []int16 {
		c.mu.Lock()
		defer c.mu.Unlock()
		return c.heard
	}
	settle := func() int {
		enough := len(captured()) + audio.MicrophoneRate/4
		browsertest.Eventually(t, "more frames", func() bool { return len(captured()) >= enough })
		return len(captured())
	}
	from := settle()
	m.Say(words(), audio.MicrophoneRate)
	to := settle()
	return captured()[from:to]
}

func (c *call) wantHears(t testing.TB, m *pulsetest.Microphone) {
	t.Helper()
	if got := pulsetest.ToneLength(c.listen(t, m), wordPitch, audio.MicrophoneRate); got < 200*time.Millisecond {
		t.Errorf("heard %v of the 450 ms that were spoken", got)
	}
}

const wordPitch = 700

// words returns three short bursts: noise suppression would remove a steady tone.
func words() []int16 {
	burst := pulsetest.Tone(wordPitch, 150*time.Millisecond, audio.MicrophoneRate)
	return slices.Repeat(append(burst, make([]int16, audio.MicrophoneRate/10)...), 3)
}

func (c *call) play(t testing.TB, samples []int16) {
	t.Helper()
	must(t, c.Play(samples))
	c.queued += int64(len(samples))
}

// waitPlayed waits for the playhead to reach a position.
func (c *call) waitPlayed(t testing.TB, position int64) {
	t.Helper()
	for {
		at := receive(t, c.Playhead())
		if at > c.queued {
			t.Fatalf("the playhead is at %d of %d", at, c.queued)
		}
		if at >= position {
			return
		}
	}
}

// drain waits until all that is queued has reached the recording, and returns that.
func (c *call) drain(t testing.TB, r *pulsetest.Recording) []int16 {
	t.Helper()
	const lastPitch = 3000
	from := len(r.Samples())
	c.play(t, append(make([]int16, audio.SpeakerRate/10), tone(lastPitch, 100*time.Millisecond)...))
	c.waitPlayed(t, c.queued)
	browsertest.Eventually(t, "the last of the audio", func() bool {
		recorded := r.Samples()
		return pulsetest.ToneLength(recorded[from:], lastPitch, audio.SpeakerRate) >= 50*time.Millisecond &&
			peak(recorded[len(recorded)-audio.SpeakerRate/50:]) < 8
	})
	return r.Samples()
}

func (c *call) wantPlaysOn(t testing.TB, s *pulsetest.Speaker) {
	t.Helper()
	recording := s.Record(audio.SpeakerRate)
	c.play(t, tone(500, 300*time.Millisecond))
	if got := pulsetest.ToneLength(c.drain(t, recording), 500, audio.SpeakerRate); got < 150*time.Millisecond {
		t.Errorf("the speaker played %v of 300 ms", got)
	}
}

func tone(hertz float64, d time.Duration) []int16 { return pulsetest.Tone(hertz, d, audio.SpeakerRate) }

func peak(samples []int16) (level float64) {
	for _, s := range samples {
		level = max(level, math.Abs(float64(s)))
	}
	return level
}

func receive[T any](t testing.TB, c <-chan T) (value T) {
	t.Helper()
	select {
	case value = <-c:
	case <-time.After(patience):
		t.Fatal("gave up waiting")
	}
	return value
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
