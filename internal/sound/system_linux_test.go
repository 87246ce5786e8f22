//go:build cgo

package sound

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/gen2brain/malgo"

	"github.com/voiceagent/voiceagent/internal/audio"
	"github.com/voiceagent/voiceagent/internal/pulsetest"
)

func TestSystemDeviceHearsPlaysAndRecords(t *testing.T) {
	card := pulsetest.Start(t)
	card.Setenv()
	speaker, out := card.Speaker.Record(audio.SpeakerRate), createFile(t)
	d, err := Open(Options{Record: out})
	must(t, err)
	defer d.Close()

	must(t, d.Play(pulsetest.Tone(500, time.Second, audio.SpeakerRate)))
	card.Microphone.Say(pulsetest.Tone(700, time.Second, audio.MicrophoneRate), audio.MicrophoneRate)
	for <-d.Playhead() < audio.SpeakerRate {
		continue
	}
	var heard []int16
	for n := len(d.Frames()) + 25; n > 0; n-- {
		heard = append(heard, <-d.Frames()...)
	}
	must(t, d.Close())
	for frame := range d.Frames() {
		heard = append(heard, frame...)
	}
	recorded, err := audio.ReadFile(out.Name(), audio.SpeakerRate)
	must(t, err)

	for what, got := range map[string]time.Duration{
		"microphone": pulsetest.ToneLength(heard, 700, audio.MicrophoneRate),
		"speaker":    pulsetest.ToneLength(speaker.Samples(), 500, audio.SpeakerRate),
	} {
		if got < 500*time.Millisecond { // a busy machine makes the sound server skip
			t.Errorf("the %s carried %v of a second's tone", what, got)
		}
	}
	if got := pulsetest.ToneLength(recorded, 500, audio.SpeakerRate); got != time.Second {
		t.Errorf("the recording has %v of a second's tone", got)
	}
	in, played := audio.Duration(len(heard), audio.MicrophoneRate), audio.Duration(len(recorded), audio.SpeakerRate)
	if (in - played).Abs() > period {
		t.Errorf("%v were recorded for %v of input", played, in)
	}
	if card.Microphone.InUse() {
		t.Error("the microphone is still open")
	}
}

func TestSystemDeviceEndsWithTheSoundServer(t *testing.T) {
	card := pulsetest.Start(t)
	card.Setenv()
	d, err := Open(Options{})
	must(t, err)
	<-d.Frames()
	card.Stop()
	for range d.Frames() {
		continue
	}
	if !errors.Is(d.Err(), errLost) {
		t.Errorf("the device ended with %v", d.Err())
	}
	must(t, d.Close())

	// PulseAudio alone, or the test would go on to the machine's own card.
	_, err = openSystem([]malgo.Backend{malgo.BackendPulseaudio}, Options{})
	if err == nil || !strings.Contains(err.Error(), "sound settings") {
		t.Errorf("with no sound, got %v; want advice", err)
	}
}
