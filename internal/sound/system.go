//go:build cgo

package sound

import (
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/gen2brain/malgo"

	"github.com/voiceagent/voiceagent/internal/audio"
	"github.com/voiceagent/voiceagent/internal/duplex"
)

const (
	heldFrames = int(10 * time.Second / period)

	// stallLimit is how long a sound card may deliver nothing before it counts
	// as lost. Not every backend says when it loses one.
	stallLimit = 3 * time.Second
)

var errLost = errors.New("the microphone or speaker stopped working; check that it is plugged in, then start again")

// realBackends leaves out miniaudio's last resort, a pretend card that would
// make a machine without sound seem to be listening.
var realBackends = []malgo.Backend{
	malgo.BackendWasapi, malgo.BackendDsound, malgo.BackendCoreaudio,
	malgo.BackendSndio, malgo.BackendAudio4, malgo.BackendOss,
	malgo.BackendPulseaudio, malgo.BackendAlsa,
}

// Open starts the system's default microphone and speaker.
func Open(o Options) (*Device, error) { return openSystem(realBackends, o) }

func openSystem(backends []malgo.Backend, o Options) (*Device, error) {
	frames := duplex.NewFeed[[]int16](heldFrames)
	d, err := newDevice(frames.Values(), o)
	if err != nil {
		return nil, err
	}
	var alive atomic.Bool
	resampler := audio.NewResampler(audio.SpeakerRate, audio.MicrophoneRate)
	stop, err := startCard(backends, func(speaker, microphone []byte, n uint32) {
		alive.Store(true)
		copy(speaker, audio.Bytes(d.render(int(n))))
		frames.Send(resampler.Write(audio.Samples(microphone)))
	})
	if err != nil {
		d.release()
		return nil, fmt.Errorf("cannot open a microphone and speaker (%w); "+
			"check the system's sound settings, or give a recording with --in", err)
	}
	go func() {
		d.watch(&alive)
		stop()
		frames.Close()
		d.release()
	}()
	return d, nil
}

// watch returns when the device ends, which it brings about if the card stops setting alive.
func (d *Device) watch(alive *atomic.Bool) {
	for d.Err() == nil {
		select {
		case <-d.life.Done():
		case <-time.After(stallLimit):
			if !alive.Swap(false) {
				d.end(errLost)
			}
		}
	}
}

// startCard runs both directions as one device at the speaker's rate, so that they share a clock.
func startCard(backends []malgo.Backend, exchange malgo.DataProc) (stop func(), err error) {
	system, err := malgo.InitContext(backends, malgo.ContextConfig{}, nil)
	if err != nil {
		return nil, err
	}
	leave := func() {
		_ = system.Uninit() // nothing can be done about a failure
		system.Free()
	}
	config := malgo.DefaultDeviceConfig(malgo.Duplex)
	config.SampleRate = audio.SpeakerRate
	config.PeriodSizeInMilliseconds = uint32(period.Milliseconds())
	config.Capture = malgo.SubConfig{Format: malgo.FormatS16, Channels: 1}
	config.Playback = config.Capture
	card, err := malgo.InitDevice(system.Context, config, malgo.DeviceCallbacks{Data: exchange})
	if err != nil {
		leave()
		return nil, err
	}
	stop = func() {
		card.Uninit()
		leave()
	}
	if err := card.Start(); err != nil {
		stop()
		return nil, err
	}
	return stop, nil
}
