package voice

import (
	"cmp"
	"time"

	"github.com/voiceagent/voiceagent/internal/audio"
	"github.com/voiceagent/voiceagent/vad"
)

const (
	// shortPause is the silence at which work on an utterance starts, and usualHang the one that most often ends it.
	shortPause = 120 * time.Millisecond
	usualHang  = 750 * time.Millisecond

	// echoTail is how long the speaker may still be heard after its last
	// sample was played: the devices' buffers, Bluetooth, and the room.
	echoTail = 500 * time.Millisecond

	// lateFrame is a delay of the microphone's audio at which a machine may also be skipping some.
	lateFrame = 20 * time.Millisecond

	// convergence is how much playback an echo canceller needs before it stops leaking.
	convergence = 4 * time.Second
)

var (
	guardOverPlayback = vad.Guard{MinSpeech: 60 * time.Millisecond, Margin: 4}
	guardConverging   = vad.Guard{MinSpeech: 200 * time.Millisecond, Margin: 12}
	guardAgainstLeak  = vad.Guard{MinSpeech: 250 * time.Millisecond, Margin: 4}
)

// An ear listens for the user, and not for the agent's own voice.
type ear struct {
	detector   *vad.Detector
	hang       time.Duration
	halfDuplex bool
	muted      bool
	lastFrame  time.Time

	echo     echoPath
	leakTest leakTest
	stirs    stirs
	tail     time.Duration // how much more of the microphone's audio may hold the speaker's
	overlap  time.Duration // audio so far during which the speaker sounded
	inSpeech bool          // the detector is following a voice
	received bool          // since the last check for a stall
}

func newEar(c vad.Config, halfDuplex bool) ear {
	e := ear{detector: vad.New(c), halfDuplex: halfDuplex, echo: newEchoPath(), stirs: stirs{peak: silentLevel}}
	e.configure(c)
	return e
}

func (e *ear) configure(c vad.Config) {
	c.Pause, c.Hang = cmp.Or(c.Pause, shortPause), cmp.Or(c.Hang, usualHang)
	e.hang = c.Hang
	e.detector.Configure(c)
}

// listen returns the events in a frame, and whether it was listened to at all.
func (e *ear) listen(frame []int16, speaker sound, deaf bool) (events []vad.Event, listened bool) {
	e.received = true
	length := audio.Duration(len(frame), MicrophoneRate)
	e.tail = max(0, e.tail-length)
	if speaker.playing {
		e.tail = echoTail
		if time.Since(e.lastFrame) > length+lateFrame {
			e.echo.expectSkips()
		}
	}
	e.lastFrame = time.Now()
	echoLimit := e.echo.play(speaker.level, length)
	if deaf || e.muted || e.halfDuplex && e.tail > 0 {
		e.inSpeech = false
		return e.detector.Flush(), false
	}

	// A short "yes" may come right after a question, so the tail is guarded by its level alone.
	var guard vad.Guard
	if speaker.playing {
		guard = e.guardOver(frame, length)
	}
	e.detector.SetGuard(vad.Guard{})
	_, threshold := e.detector.Level()
	guard.Margin = max(guard.Margin, echoLimit-threshold)
	e.detector.SetGuard(guard)

	events = e.detector.Write(frame)
	for _, event := range events {
		e.inSpeech = event.Kind == vad.Onset || event.Kind == vad.Resume || event.Kind == vad.Split
	}
	level, _ := e.detector.Level()
	e.echo.hear(level, length, e.inSpeech)
	return events, true
}

// guardOver returns the guard for a frame during which the speaker sounds.
func (e *ear) guardOver(frame []int16, length time.Duration) vad.Guard {
	switch {
	case e.converging():
		e.overlap += length
		guard := guardConverging
		// Such a canceller also smothers the user within a syllable, until the speaker pauses.
		if level, _ := e.detector.Level(); level > e.echo.worst() {
			guard.MinSpeech = guardOverPlayback.MinSpeech
		}
		return guard
	case e.leakTest.passes(frame, length, e.echo.leak()):
		return guardOverPlayback
	default:
		return guardAgainstLeak
	}
}

func (e *ear) converging() bool { return e.overlap < convergence }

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
