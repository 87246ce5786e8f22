package whisper

import (
	"context"
	"math"
	"strings"
	"unicode"
)

const (
	// Long audio is cut at its quietest moment between these two.
	earliestCut = 16 * second
	latestCut   = maxWindow - padding
	pause       = second / 4

	// leadIn is kept before the first vowel. After a much longer silence, the
	// model's timestamps go astray.
	leadIn = second

	// leftOver is how much speech a draft must have missed to be worth another
	// pass. Timestamps are often a second out.
	leftOver = second * 3 / 2
)

func (m *model) transcribe(ctx context.Context, samples []int16) (string, error) {
	var spelled []byte
	for len(samples) > 0 {
		tokens, used, err := m.listen(ctx, samples[:firstCut(samples)])
		if err != nil {
			return "", err
		}
		for _, token := range tokens {
			spelled = append(spelled, m.vocabulary[token]...)
		}
		samples = samples[used:]
	}
	text := strings.TrimSpace(strings.ToValidUTF8(string(spelled), ""))
	if !strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }) {
		return "", nil
	}
	return text, nil
}

// listen returns the text in one window, and how many samples that accounts
// for: fewer than all if the rest needs a window of its own.
func (m *model) listen(ctx context.Context, samples []int16) (text []int, used int, err error) {
	if energy(samples) < frameSize {
		return nil, len(samples), nil // a muted microphone
	}
	v := measureVoicing(samples)
	start, end := v.span(len(samples))
	if start > 2*leadIn {
		return nil, start - leadIn, nil
	}

	p, err := m.encode(ctx, samples)
	if err != nil {
		return nil, 0, err
	}
	defer p.close()
	if err := p.feed(ctx, tokenStart); err != nil {
		return nil, 0, err
	}
	doubt := noSpeech(p.logits)
	if doubt >= surelyNoise {
		return nil, len(samples), nil
	}
	d := &draft{voice: v, speechEnd: end}
	if err := p.decode(ctx, m.languages.choose(p.logits, v.within(start, end)), d); err != nil {
		return nil, 0, err
	}
	switch {
	case !isSpeech(doubt, d.confidence(), v):
		return nil, len(samples), nil
	case d.reached >= second && end-d.reached > leftOver && v.within(d.reached, end) > leftOver/4:
		return d.text[:d.closed], quietest(samples, d.reached-slack, d.reached+slack), nil
	default:
		return d.text, len(samples), nil
	}
}

// firstCut returns how many samples go into the first window.
func firstCut(samples []int16) int {
	if len(samples) <= latestCut {
		return len(samples)
	}
	// A scrap of a last window would have no context to be understood by.
	return quietest(samples, earliestCut, min(latestCut, len(samples)-3*second))
}

// quietest returns the middle of the quietest pause that is centred in a range.
func quietest(samples []int16, from, to int) int {
	best, least := from, math.Inf(1)
	for at := from; at <= to; at += hop {
		if e := energy(samples[at-pause/2 : at+pause/2]); e <= least {
			best, least = at, e
		}
	}
	return best
}
