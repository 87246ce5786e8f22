// Package live holds a speech-to-speech call with GPT-Live. The browser carries
// the audio. This package places the call, handles its events, and does the work
// that the voice model hands over.
//
// The voice model is not trusted: it hears whatever the microphone does, and is
// told what pages say. So it gets work done only on the strength of a turn of the
// user's that the router has let through, and nothing that it says or writes
// counts as the user's words.
//
// One goroutine owns a call's state. Dialing, tasks and commands run beside it
// and post their results to it.
package live

import (
	"context"
	"time"

	"github.com/voiceagent/voiceagent/voice"
)

// Reconnecting is the state of a conversation whose call is being placed. The views know it as "starting".
const Reconnecting voice.State = "starting"

// A Dial places a call, and returns once the two ends know of each other. The
// line passes its news to signal, which never blocks, in order.
type Dial func(ctx context.Context, opening Opening, signal func(Signal)) (Line, error)

// An Opening is what is fixed when a call is placed.
type Opening struct {
	Instructions string
	Earlier      []Turn
}

// A Turn is what one side said.
type Turn struct {
	ByUser bool
	Text   string
}

// A Line is one call's connection. A failure of any method shows as a [Lost] signal.
type Line interface {
	// Send queues an event for the service.
	Send(event []byte)

	// Connect says whether the service hears the microphone, and whether the
	// speaker plays the service. At first neither does.
	Connect(microphone, speaker bool)

	// Close returns once no more audio leaves.
	Close()
}

// A Signal is news from a [Line]: a [Received], a [Sounding] or a [Lost].
type Signal interface{ signal() }

// Received is an event from the service.
type Received []byte

// Sounding says that the service's voice has started or stopped, whether or not it is played.
type Sounding bool

// Lost says that the connection is over.
type Lost struct{}

func (Received) signal() {}
func (Sounding) signal() {}
func (Lost) signal()     {}

// passed reports whether a deadline is set and has come.
func passed(deadline time.Time) bool { return !deadline.IsZero() && !time.Now().Before(deadline) }
