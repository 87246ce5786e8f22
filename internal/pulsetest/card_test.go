package pulsetest

import (
	"slices"
	"testing"
	"time"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestEchoReturnsTheSpeakerToTheMicrophoneQuieter(t *testing.T) {
	const rate = 48000
	card := StartOnOneClock(t)
	microphone := card.Microphone.Record(rate)
	stop := card.Speaker.Echo(card.Microphone, 120*time.Millisecond, -20)
	defer stop()

	tone := Tone(500, time.Second, rate)
	card.play(card.Speaker.name, tone, rate)
	card.eventually("the echo", func() bool { return ToneLength(microphone.Samples(), 500, rate) > 300*time.Millisecond })
	if got, want := slices.Max(microphone.Samples()), slices.Max(tone)/10; got < want*8/10 || got > want*13/10 {
		t.Errorf("the echo peaks at %d, want about %d", got, want)
	}
}
