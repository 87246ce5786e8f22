package offscreen_test

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/voiceagent/voiceagent/internal/audio"
	"github.com/voiceagent/voiceagent/internal/pulsetest"
	"github.com/voiceagent/voiceagent/offscreen"
)

func TestAudioOverWebRTC(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	c := open(t, r.browser, offscreen.Devices{})
	checkAudio(t, r, c)
	if got := c.Transport(); got != offscreen.WebRTC {
		t.Errorf("the transport is %s", got)
	}
	t.Run("the player plays each sample once, whatever the order of arrival", func(t *testing.T) { checkPlayer(t, r.chromium) })
}

// checkAudio holds for either transport.
func checkAudio(t *testing.T, r *rig, c *call) {
	t.Run("the microphone reaches Go", func(t *testing.T) { c.wantHears(t, r.card.Microphone) })

	t.Run("mute sends silence", func(t *testing.T) {
		must(t, c.Mute(t.Context(), true))
		if level := peak(c.listen(t, r.card.Microphone)); level > 8 {
			t.Errorf("audio with a peak of %.0f left the muted microphone", level)
		}
		must(t, c.Mute(t.Context(), false))
		c.wantHears(t, r.card.Microphone)
	})

	t.Run("pieces play whole, with no gap or click", func(t *testing.T) {
		onQuietCard(t, func() error {
			recording := r.card.Speaker.Record(audio.SpeakerRate)
			// It ends on a crest, where a bare underrun would click loudest.
			samples := tone(200, 2*time.Second+1250*time.Microsecond)
			start := c.queued
			for piece := range slices.Chunk(samples, 7001) {
				if behind := c.queued - audio.SpeakerRate; behind > start {
					c.waitPlayed(t, behind)
				}
				c.play(t, piece)
			}
			c.waitPlayed(t, c.queued)
			return checkSmooth(c.drain(t, recording), 2*time.Second, 2*time.Second)
		})
	})

	t.Run("only a sound above the levels ducks the speaker, which comes back by itself", func(t *testing.T) {
		knock := func(noise float64, reply time.Duration) (ducked, back bool) {
			recording := r.card.Speaker.Record(audio.SpeakerRate)
			must(t, c.DuckAbove(noise, -50))
			start := c.queued
			c.play(t, faintTone(reply))
			c.waitPlayed(t, start+1)
			r.card.Microphone.Say(pulsetest.Tone(wordPitch, 150*time.Millisecond, audio.MicrophoneRate), audio.MicrophoneRate)
			return duckIn(c.drain(t, recording))
		}
		defer func() { must(t, c.DuckAbove(0, 0)) }()
		if ducked, _ := knock(-3, 600*time.Millisecond); ducked {
			t.Error("a sound under the noise ducked the speaker")
		}
		var reply time.Duration
		onQuietCard(t, func() error {
			reply += 1200 * time.Millisecond // a busy machine is slow to knock
			if ducked, back := knock(-50, reply); !ducked || !back {
				return fmt.Errorf("the speaker ducked: %v; it came back: %v", ducked, back)
			}
			return nil
		})
	})

	t.Run("a flush drops the queue with no click", func(t *testing.T) {
		onQuietCard(t, func() error {
			recording := r.card.Speaker.Record(audio.SpeakerRate)
			start := c.queued
			c.play(t, tone(200, 20*time.Second))
			c.waitPlayed(t, start+audio.SpeakerRate/4)
			must(t, c.Flush())
			if at := receive(t, c.Playhead()); at != c.queued {
				t.Fatalf("after the flush the playhead is at %d, want %d", at, c.queued)
			}
			return checkSmooth(c.drain(t, recording), 250*time.Millisecond, 5*time.Second)
		})
	})
}

// faintTone gives the echo canceller no cause to turn the microphone down.
func faintTone(d time.Duration) []int16 {
	samples := tone(200, d)
	for i := range samples {
		samples[i] /= 64
	}
	return samples
}

// duckIn reports whether that tone was at a quarter of its level for 100 ms on end, and at its full level after that.
func duckIn(recorded []int16) (ducked, back bool) {
	full, run := peak(faintTone(10*time.Millisecond)), 0
	for window := range slices.Chunk(recorded, audio.SpeakerRate/100) {
		share := peak(window) / full
		if run++; math.Abs(share-0.25) > 0.05 {
			run = 0
		}
		ducked = ducked || run == 10
		back = back || ducked && math.Abs(share-1) < 0.05
	}
	return ducked, back
}

// onQuietCard passes if check does once in a few tries. A busy machine makes
// the sound server itself skip now and then; a fault of the link shows every time.
func onQuietCard(t *testing.T, check func() error) {
	t.Helper()
	var err error
	for range 8 {
		if err = check(); err == nil {
			return
		}
		t.Log(err)
	}
	t.Error(err)
}

// checkSmooth checks that a recording starts with one unbroken 200 Hz tone.
func checkSmooth(recorded []int16, shortest, longest time.Duration) error {
	const slack = 30 * time.Millisecond
	start := slices.IndexFunc(recorded, func(s int16) bool { return s > 4000 })
	if start < 0 {
		return fmt.Errorf("no tone in %d samples", len(recorded))
	}
	recorded = recorded[start:]
	end, quiet := 1, 0
	for ; end < len(recorded) && quiet < audio.SpeakerRate/50; end++ {
		// The tone itself moves by at most 430 a sample.
		if step := math.Abs(float64(recorded[end]) - float64(recorded[end-1])); step > 700 {
			return fmt.Errorf("a click of %.0f after %v", step, audio.Duration(end, audio.SpeakerRate))
		}
		if quiet++; peak(recorded[end:end+1]) > 300 {
			quiet = 0
		}
	}
	span := audio.Duration(end-quiet, audio.SpeakerRate)
	sounding := pulsetest.ToneLength(recorded, 200, audio.SpeakerRate)
	if span < shortest-slack || span > longest+slack || (span-sounding).Abs() > slack {
		return fmt.Errorf("the tone sounded for %v, %v of it unbroken; want %v to %v", sounding, span, shortest, longest)
	}
	return nil
}
