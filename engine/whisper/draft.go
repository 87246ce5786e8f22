package whisper

import "slices"

// slack is how early a timestamp may be and still cover the last word. No word
// fits in it.
const slack = second * 3 / 10

// A draft is what the decoder has written for one window.
type draft struct {
	voice     voicing
	speechEnd int // in samples, like reached

	text     []int     // tokens, without timestamps
	logProbs []float64 // one for each
	previous []int     // the text of the last segment that was closed
	voiced   int       // how many samples of that segment are voiced
	closed   int       // how much of text is in closed segments
	reached  int       // where the last of those ends
}

// add takes the next token and reports whether more should follow.
func (d *draft) add(token int, logProb float64) bool {
	segment := d.text[d.closed:]
	switch {
	case token < tokenEnd:
		d.text, d.logProbs = append(d.text, token), append(d.logProbs, logProb)
		keep, found := findLoop(d.text)
		if found {
			d.cut(keep)
		}
		return !found
	case len(segment) == 0:
		return token != tokenEnd
	}

	end := d.speechEnd // speech that is cut off gets no closing timestamp
	if token != tokenEnd {
		end = (token - tokenTime) * tick
	}
	// The model fills silence with a copy of the words next to it. A person who
	// repeats themselves uses about as much voice both times.
	voiced := d.voice.within(d.reached, end)
	if slices.Equal(segment, d.previous) && 2*min(voiced, d.voiced) <= max(voiced, d.voiced) {
		d.cut(d.closed)
		voiced += d.voiced
	}
	d.previous, d.voiced, d.closed, d.reached = segment, voiced, len(d.text), end
	return end < d.speechEnd-slack
}

func (d *draft) cut(n int) {
	d.text, d.logProbs, d.closed = d.text[:n], d.logProbs[:n], min(d.closed, n)
}

// confidence is the mean log probability of the text.
func (d *draft) confidence() float64 {
	var sum float64
	for _, p := range d.logProbs {
		sum += p
	}
	return sum / float64(max(1, len(d.logProbs)))
}

// findLoop reports whether text ends by repeating itself more than a person
// would, and how much to keep so that the repeated part is there once.
func findLoop(text []int) (keep int, found bool) {
	const minRepeats, minLength = 4, 32
	for period := 1; period*minRepeats <= len(text); period++ {
		start := len(text) - period
		for start > 0 && text[start-1] == text[start-1+period] {
			start--
		}
		if len(text)-start >= max(minLength, period*minRepeats) {
			return start + period, true
		}
	}
	return 0, false
}
