package phrase

import (
	"slices"
	"strings"
	"unicode"
)

// After finds a wake phrase anywhere in an utterance, allowing for near misses
// in sound, and returns what follows it.
func (b *Book) After(wakePhrase, utterance string) (rest string, found bool) {
	wake, u := split(wakePhrase).words, split(utterance)
	if len(wake) == 0 {
		return "", false
	}
	english := tableOf("en") // its rules do for other languages, since both sides are respelled alike
	want := english.speller.soundsOf(wake)
	for i := range u.words {
		best, end := never, 0
		for j := i + 1; j <= min(i+len(wake)+2, len(u.words)); j++ {
			cost := english.wakeCost(wake, want, u, i, j)
			if cost < best && (!english.isOtherTalk(wake, u, i, j, cost) || b.ordersFrom(u, j)) {
				best, end = cost, j
			}
		}
		if end > 0 {
			return strings.TrimSpace(strings.TrimLeftFunc(utterance[u.words[end-1].end:], endsWakePhrase)), true
		}
	}
	return "", false
}

// ordersFrom reports whether the words from i on are a fixed command, which
// vouches for a doubtful call before it: "A browser scroll down".
func (b *Book) ordersFrom(u utterance, i int) bool {
	if len(u.words)-i < 2 {
		return false
	}
	c, ok := b.Match(u.text[u.words[i].start:])
	return ok && c.Exact && c.Text == ""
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
		allowed = min(2*len(want)-5, unlike-1) // "Martin" is not "Marvin"
	}
	sounds := t.speller.soundsOf(heard)
	if len(sounds) > len(want)+3 || len(sounds) < len(want)-2 || len(heard) < len(wake) && heard[0].plain == wake[len(wake)-1].plain {
		return never
	}
	if cost := soundSwaps().distance(want, sounds); cost <= allowed {
		return cost
	}
	return never
}

// isOtherTalk reports whether the words from i up to j, a near miss of some cost,
// are likelier to be what they seem than to be the wake phrase.
func (t *table) isOtherTalk(wake []word, u utterance, i, j, cost int) bool {
	heard := u.words[i:j]
	if letters(heard) == letters(wake) {
		return false
	}
	// "The browser" and "my browser" are talk about one. "A browser" may be a
	// dropped "h", if it comes first and stands apart.
	strange := func(w word) bool { return t.common[w.plain] && !holds(wake, w.plain) }
	if strange(heard[0]) && (i > 0 || heard[0].plain != "a" || !u.breaksAt(j)) || slices.ContainsFunc(heard[1:], strange) {
		return true
	}
	// "Hey, browse the shop" has another form of the word, and "Commuter trains"
	// lacks a whole sound. Both go straight on.
	last, own := heard[len(heard)-1].plain, wake[len(wake)-1].plain
	otherForm := last != own && (strings.HasPrefix(last, own) || strings.HasPrefix(own, last))
	return (otherForm || cost >= missing) && !u.breaksAt(j)
}
