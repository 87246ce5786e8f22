package voice

import (
	"github.com/voiceagent/voiceagent/internal/prose"
)

const (
	noMessage = -1

	// minNoticed is how much of a clause must play for any of it to count as
	// heard. Less went by while the user was already starting to speak.
	minNoticed = SpeakerRate / 2

	// samplesPerLetter is the pace of speech, for a clause whose length is not known yet.
	samplesPerLetter = SpeakerRate / 12
)

// A clause is one request for speech, and its audio on the way to the speaker.
type clause struct {
	text    string // empty for a cue
	message int    // the index of its message, or noMessage
	end     int    // where it ends in that message's text

	requested bool
	underway  chan struct{} // closed when the next clause may be requested
	complete  bool          // all of its audio has arrived
	skipped   bool          // it follows a clause that failed, or is a question that was withdrawn

	unsent []int16
	sent   int
	start  int64 // the device's position at its first sample, once sent
}

func (c *clause) playedBy(playhead int64) bool {
	return c.complete && len(c.unsent) == 0 && c.sent > 0 && playhead >= c.start+int64(c.sent)
}

// wordsBy estimates the words of the clause, as written, that had been played by the playhead.
func (c *clause) wordsBy(playhead int64, written string) string {
	played := min(int(playhead-c.start), c.sent)
	if played < minNoticed {
		return ""
	}
	weight, length := prose.Weight(written), c.sent+len(c.unsent)
	if !c.complete {
		length = max(length, weight*samplesPerLetter)
	}
	return prose.Prefix(written, weight*played/length)
}
