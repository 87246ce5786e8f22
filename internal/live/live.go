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
	"time"

	"github.com/voiceagent/voiceagent/voice"
)

// reconnecting is the state of a conversation whose call is being placed. The views know it as "starting".
const reconnecting voice.State = "starting"

// passed reports whether a deadline is set and has come.
func passed(deadline time.Time) bool { return !deadline.IsZero() && !time.Now().Before(deadline) }
