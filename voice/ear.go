package voice

import (
	"time"

	"github.com/voiceagent/voiceagent/internal/audio"
	"github.com/voiceagent/voiceagent/vad"
)

const (
	// echoTail is how long the speaker may still be heard after its last
	// sample was played: the devices' buffers, Bluetooth, and the room.
	echoTail = 500 * time.Millisecond

	// convergence is how much playback an echo canceller needs before it stops leaking.
	convergence = 4 * time.Second
)

var (
	guardOverPlayback = vad.Guard{MinSpeech: 120 * time.Millisecond, Margin: 4}
	guardConverging   = vad.Guard{MinSpeech: 200 * time.Millisecond, Margin: 12}
)

// An ear listens for the user, and not for the agent's own voice.
type ear struct {
	detector   *vad.Detector
	halfDuplex bool
	muted      bool

	echo     time.Duration // how much more of the microphone's audio may hold the speaker's
	overlap  time.Duration // audio so far during which the speaker sounded
	received bool          // since the last check for a stall
}

func newEar(c vad.Config, halfDuplex bool) ear {
	return ear{detector: vad.New(c), halfDuplex: halfDuplex}
}

// listen returns the events in a frame, and whether it was listened to at all.
func (e *ear) listen(frame []int16, sounding, deaf bool) (events []vad.Event, listened bool) {
	e.received = true
	length := audio.Duration(len(frame), MicrophoneRate)
	e.echo = max(0, e.echo-length)
	if sounding {
		e.echo = echoTail
	}

	switch {
	case deaf, e.muted, e.halfDuplex && e.echo > 0:
		return e.detector.Flush(), false
	case !sounding:
		// A short "yes" may come right after a question, so the tail has no guard.
		e.detector.SetGuard(vad.Guard{})
	case e.overlap < convergence:
		e.overlap += length
		e.detector.SetGuard(guardConverging)
	default:
		e.detector.SetGuard(guardOverPlayback)
	}
	return e.detector.Write(frame), true
}

// stalled reports whether no frame has come since it was last asked.
func (e *ear) stalled() bool {
	stalled := !e.received
	e.received = false
	return stalled
}

// when returns the moment at which a position in the detector's stream was spoken.
func (e *ear) when(position time.Duration) time.Time {
	return time.Now().Add(position - e.detector.Position())
}
