//go:build cgo

package sound

import (
	"errors"
	"fmt"
	"sync"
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
	stallLimit = 2 * time.Second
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
	s := &system{Device: d, feed: frames, resampler: audio.NewResampler(audio.SpeakerRate, audio.MicrophoneRate)}
	stop, err := startCard(backends, s.exchange)
	if err != nil {
		s.detach()
		return nil, fmt.Errorf("cannot open a microphone and speaker (%w); "+
			"check the system's sound settings, or give a recording with --in", err)
	}
	go func() {
		s.watch()
		stopOrAbandon(stop)
		s.detach()
	}()
	return d, nil
}

// A system joins a Device to the sound card's thread.
type system struct {
	*Device
	feed  *duplex.Feed[[]int16]
	alive atomic.Bool // the card has called since watch last looked

	mu        sync.Mutex
	resampler *audio.Resampler
	detached  bool
}

func (s *system) exchange(speaker, microphone []byte, n uint32) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.detached {
		return
	}
	s.alive.Store(true)
	copy(speaker, audio.Bytes(s.render(int(n))))
	s.feed.Send(s.resampler.Write(audio.Samples(microphone)))
}

// watch returns when the device ends, which it brings about if the card stalls.
func (s *system) watch() {
	for s.Err() == nil {
		select {
		case <-s.life.Done():
		case <-time.After(stallLimit):
			if !s.alive.Swap(false) {
				s.end(errLost)
			}
		}
	}
}

func (s *system) detach() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.detached = true
	s.feed.Close()
	s.release()
}

// stopOrAbandon bounds the wait for stop, because miniaudio waits for ever on a
// sound server that has died.
func stopOrAbandon(stop func()) {
	stopped := make(chan struct{})
	go func() {
		stop()
		close(stopped)
	}()
	select {
	case <-stopped:
	case <-time.After(stallLimit):
	}
}

// startCard runs both directions as one device at the speaker's rate, so that they share a clock.
func startCard(backends []malgo.Backend, exchange malgo.DataProc) (stop func(), err error) {
	library, err := malgo.InitContext(backends, malgo.ContextConfig{}, nil)
	if err != nil {
		return nil, err
	}
	leave := func() {
		_ = library.Uninit() // nothing can be done about a failure
		library.Free()
	}
	config := malgo.DefaultDeviceConfig(malgo.Duplex)
	config.SampleRate = audio.SpeakerRate
	config.PeriodSizeInMilliseconds = uint32(period.Milliseconds())
	config.Capture = malgo.SubConfig{Format: malgo.FormatS16, Channels: 1}
	config.Playback = config.Capture
	card, err := malgo.InitDevice(library.Context, config, malgo.DeviceCallbacks{Data: exchange})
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
