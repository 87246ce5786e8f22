package voice

import (
	"slices"

	"github.com/voiceagent/voiceagent/internal/prose"
)

const (
	noMessage = -1

	// minNoticed is how much of a clause must play for any of it to count as
	// heard. Less went by while the user was already starting to speak.
	minNoticed = SpeakerRate / 2

	// samplesPerLetter is the pace of speech, for a clause whose length is not known yet.
	samplesPerLetter = SpeakerRate / 12

	// A paused clause resumes at its quietest moment between these two, counted
	// back: most likely between words, and before what the noise covered.
	leastRepeated = SpeakerRate / 5
	mostRepeated  = SpeakerRate * 7 / 10

	// Leading silence is whatever stays under audible, up to maxLeading samples of it.
	audible    = 100
	maxLeading = SpeakerRate
)

// A clause is one request for speech, and its audio on the way to the speaker.
type clause struct {
	text    string // empty for a cue or a mark
	message int    // the index of its message, or noMessage
	end     int    // where it ends in that message's text
	fixed   bool   // the program may say it again, so its audio is worth keeping
	reached func() // for a mark: called when all before it has been played

	requested bool
	underway  chan struct{} // closed when the next clause may be requested
	complete  bool          // all of its audio has arrived
	skipped   bool          // it follows a clause that failed, or was withdrawn
	played    bool          // to its end, and its audio is gone

	audio []int16
	sent  int   // samples of it that have gone to the speaker
	start int64 // the device's position at its first sample, once sent
}

func (c *clause) unsent() []int16 { return c.audio[c.sent:] }

func (c *clause) playedBy(playhead int64) bool {
	return c.played || c.complete && len(c.unsent()) == 0 && c.sent > 0 && playhead >= c.start+int64(c.sent)
}

// sentBy returns how many of its samples had been played by the playhead.
func (c *clause) sentBy(playhead int64) int { return int(max(0, min(playhead-c.start, int64(c.sent)))) }

// wordsBy estimates the words of the clause, as written, that had been played by the playhead.
func (c *clause) wordsBy(playhead int64, written string) string {
	played := c.sentBy(playhead)
	if played < minNoticed {
		return ""
	}
	weight, length := prose.Weight(written), len(c.audio)
	if !c.complete {
		length = max(length, weight*samplesPerLetter)
	}
	return prose.Prefix(written, weight*played/length)
}

// backUp moves the next sample to send to a good place to resume from.
func (c *clause) backUp() {
	if c.sent < mostRepeated {
		c.sent = 0
		return
	}
	best := c.sent - leastRepeated
	for at := best; at >= c.sent-mostRepeated; at -= block {
		if levelOf(c.audio[at:at+block]) < levelOf(c.audio[best:best+block]) {
			best = at
		}
	}
	c.sent = best
}

// trim drops the silence that the clause starts with. It reports false while there is only silence so far.
func (c *clause) trim() bool {
	first := slices.IndexFunc(c.audio[:min(len(c.audio), maxLeading)], func(x int16) bool { return x > audible || x < -audible })
	c.audio = c.audio[max(0, first-block):]
	return first >= 0 || c.complete || len(c.audio) >= maxLeading
}
