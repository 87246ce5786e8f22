package phrase

import (
	"slices"
	"strings"
	"unicode"
)

// After finds a wake phrase anywhere in an utterance, allowing for near misses
// in sound, and returns what follows it.
func After(wakePhrase, utterance string) (rest string, found bool) {
	wake, u := split(wakePhrase).words, split(utterance)
	if len(wake) == 0 {
		return "", false
	}
	english := tableOf("en") // its rules do for other languages, since both sides are respelled alike
	want := english.speller.soundsOf(wake)
	for i := range u.words {
		best, end := never, 0
		for j := i + 1; j <= min(i+len(wake)+2, len(u.words)); j++ {
			if cost := english.wakeCost(wake, want, u, i, j); cost < best {
				best, end = cost, j
			}
		}
		if end > 0 {
			return strings.TrimSpace(strings.TrimLeftFunc(utterance[u.words[end-1].end:], endsWakePhrase)), true
		}
	}
	return "", false
}

func endsWakePhrase(r rune) bool {
	return unicode.IsSpace(r) || r == '-' || r != '¿' && r != '¡' && strings.ContainsRune(pauses, r)
}

// wakeCost is the cost of taking the words from i up to j for the wake phrase, or never.
func (t *table) wakeCost(wake []word, want []rune, u utterance, i, j int) int {
	heard := u.words[i:j]
	if letters(heard) == letters(wake) {
		return 0
	}
	// A call stands at the start of a clause, so a near miss must be nearer elsewhere.
	allowed := min(len(want)/2, similar)
	if u.breaksAt(i) {
		allowed = min(2*len(want)-5, maxSlip)
	}
	sounds := t.speller.soundsOf(heard)
	if len(sounds) > len(want)+3 || len(sounds) < len(want)-2 || len(heard) < len(wake) && heard[0].plain == wake[len(wake)-1].plain {
		return never
	}
	// "The browser" and "my browser" are talk about one. "A browser" may be a
	// dropped "h", if it comes first and stands apart.
	strange := func(w word) bool {
		return t.common[w.plain] && !slices.ContainsFunc(wake, func(own word) bool { return own.plain == w.plain })
	}
	if strange(heard[0]) && (i > 0 || heard[0].plain != "a" || !u.breaksAt(j)) || slices.ContainsFunc(heard[1:], strange) {
		return never
	}
	// "Hey, browse the shop" has another form of the word, and goes straight on.
	last, own := heard[len(heard)-1].plain, wake[len(wake)-1].plain
	if last != own && (strings.HasPrefix(last, own) || strings.HasPrefix(own, last)) && !u.breaksAt(j) {
		return never
	}
	if cost := soundSwaps().distance(want, sounds); cost <= allowed {
		return cost
	}
	return never
}
