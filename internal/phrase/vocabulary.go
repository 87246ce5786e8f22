package phrase

import (
	"strings"
	"unicode"
)

// An ownTerm is a term of the user's vocabulary.
type ownTerm struct {
	text, letters string
	words         int
	sounds        []rune
}

func (d *dictation) learn(vocabulary []string) {
	for _, text := range vocabulary {
		if words := split(text).words; len(words) > 0 {
			d.terms = append(d.terms, ownTerm{strings.TrimSpace(text), letters(words), len(words), d.speller.soundsOf(words)})
		}
	}
}

// maxTermWords is the most words that a transcriber is taken to make of a term.
const maxTermWords = 6

// termAt returns the user's term that the words from i sound like, and where they end, or -1.
func (d *dictation) termAt(i, j int) (end int, term string) {
	if len(d.terms) == 0 || d.gluedAt(i) {
		return -1, ""
	}
	end, term, cost := d.nearestTerm(i, j)
	if end < 0 {
		return -1, ""
	}
	// The word before a term is not part of it.
	if later, _, laterCost := d.nearestTerm(i+1, end); later > 0 && laterCost <= cost {
		return -1, ""
	}
	return end, term
}

func (d *dictation) nearestTerm(i, j int) (end int, term string, cost int) {
	end, cost = -1, never
	for k := i + 1; k <= min(j, i+maxTermWords) && (k == i+1 || !d.breaksAt(k-1)); k++ {
		heard := d.words[i:k]
		plain, sounds, everyday := letters(heard), d.speller.soundsOf(heard), d.allCommon(heard)
		isName := k == i+1 && i > 0 && !strings.ContainsAny(d.gap(i), sentenceEnds) && unicode.IsUpper(firstRune(d.text[heard[0].start:]))
		for _, t := range d.terms {
			c := never
			switch longer := len(sounds) - len(t.sounds); {
			case strings.ContainsAny(t.text, "+#"), everyday && len(heard) == 1:
				// "C" is not "C++", nor is every "it" "IT".
			case plain == t.letters:
				c = 0
			case !everyday && longer >= -2 && longer <= 2 && len(heard) <= t.words+3 && plain != t.letters+"s":
				c = 1 + soundSwaps().distance(sounds, t.sounds)
			}
			if c < cost && c <= 1+t.allowance(isName) {
				end, term, cost = k, t.text, c
			}
		}
	}
	return end, term, cost
}

// allowance is strict for a short term, which many ordinary words are near. It is
// less so where the transcriber has itself heard a name.
func (t ownTerm) allowance(isName bool) int {
	cost := 2 * (len(t.sounds) - 4)
	if isName && cost > 2 {
		cost += related
	}
	return min(max(0, cost), maxSlip)
}
