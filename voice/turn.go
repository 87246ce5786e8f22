package voice

import (
	"context"
	"slices"
	"strings"
	"time"
)

// A part is a piece of the user's turn: an utterance, a slice of a long one, or typed text.
type part struct {
	audio  []int16
	voiced time.Duration

	text     string
	known    bool               // text is final
	err      error              // of the last transcription
	cancel   context.CancelFunc // of its transcription; nil if typed
	reported bool               // in a Heard event
	stale    bool               // it has already failed one turn
}

// A turn is what the user has said and has had no answer to. It outlives a
// reply that is cancelled unheard, so that the next one answers all of it.
type turn struct {
	parts   []*part
	endedAt time.Time // when the user last fell silent
}

// drop forgets the turn.
func (t *turn) drop() {
	for len(t.parts) > 0 {
		t.dropLast()
	}
}

// dropLast forgets the last part, such as the audio up to a pause that was not the end after all.
func (t *turn) dropLast() {
	last := len(t.parts) - 1
	if cancel := t.parts[last].cancel; cancel != nil {
		cancel()
	}
	t.parts = t.parts[:last]
}

// words returns the turn's text once every part is known, or the first failure.
func (t *turn) words() (text string, known bool, err error) {
	known = true
	for _, p := range t.parts {
		if p.err != nil {
			return "", false, p.err
		}
		known = known && p.known
	}
	return join(t.parts), known, nil
}

// unreported returns the words that it has not returned before.
func (t *turn) unreported() string {
	fresh := slices.DeleteFunc(slices.Clone(t.parts), func(p *part) bool { return p.reported })
	for _, p := range fresh {
		p.reported = true
	}
	return join(fresh)
}

// keepForRetry keeps a turn that could not be transcribed for one more try,
// with the next. Older audio goes, so that a lasting fault cannot pile it up.
func (t *turn) keepForRetry() {
	t.parts = slices.DeleteFunc(t.parts, func(p *part) bool { return p.stale && !p.known })
	for _, p := range t.parts {
		p.stale = true
	}
}

func join(parts []*part) string {
	var texts []string
	for _, p := range parts {
		if p.text != "" {
			texts = append(texts, p.text)
		}
	}
	return strings.Join(texts, " ")
}
