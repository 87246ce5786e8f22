package sound

import (
	"sync"
	"time"

	"github.com/voiceagent/voiceagent/internal/audio"
)

// A File is a device that needs no sound card. Its microphone plays a
// recording in real time and then silence; its speaker keeps the same clock.
type File struct {
	*Device
	start time.Time
	ended chan struct{}

	mu       sync.Mutex
	rendered int // samples of the speaker's timeline, silences included
	stopped  bool
}

// OpenFile starts a device whose microphone plays input, which is mono at
// 16 kHz and must not change afterwards.
func OpenFile(input []int16, o Options) (*File, error) {
	frames := make(chan []int16)
	device, err := newDevice(frames, o)
	if err != nil {
		return nil, err
	}
	f := &File{Device: device, start: time.Now(), ended: make(chan struct{})}
	f.catchUp = func() { f.renderDue(false) }
	go func() {
		var speaker sync.WaitGroup
		speaker.Go(f.runSpeaker)
		f.runMicrophone(input, frames)
		speaker.Wait()
		close(frames)
		f.release()
	}()
	return f, nil
}

// InputEnded returns a channel that is closed once the last of the input has
// been received from Frames.
func (f *File) InputEnded() <-chan struct{} { return f.ended }

func (f *File) runMicrophone(input []int16, frames chan<- []int16) {
	announceEnd := sync.OnceFunc(func() { close(f.ended) })
	// Each deadline counts from the start, so lateness does not add up.
	for due := f.start.Add(period); ; due = due.Add(period) {
		if len(input) == 0 {
			announceEnd()
		}
		frame := make([]int16, audio.Count(period, audio.MicrophoneRate))
		input = input[copy(frame, input):]
		select {
		case <-time.After(time.Until(due)):
		case <-f.life.Done():
			return
		}
		select {
		case frames <- frame:
		case <-f.life.Done():
			return
		}
	}
}

func (f *File) runSpeaker() {
	ticker := time.NewTicker(period)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			f.renderDue(false)
		case <-f.life.Done():
			f.renderDue(true)
			return
		}
	}
}

// renderDue plays up to the present. Nothing plays after the last call.
func (f *File) renderDue(last bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if due := audio.Count(time.Since(f.start), audio.SpeakerRate); due > f.rendered && !f.stopped {
		f.render(due - f.rendered)
		f.rendered = due
	}
	f.stopped = f.stopped || last
}
