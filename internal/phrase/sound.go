package phrase

import "strings"

// A speller respells words roughly as they sound, one letter to a sound.
type speller struct{ rules *strings.Replacer }

// newSpeller takes rules such as "ph=f", where ^ and $ stand for the ends of a
// word. At each place in a word the first rule that fits is used.
func newSpeller(rules string) speller {
	var pairs []string
	for rule := range strings.FieldsSeq(rules + " ^= $=") {
		from, to, _ := strings.Cut(rule, "=")
		pairs = append(pairs, from, to)
	}
	return speller{strings.NewReplacer(pairs...)}
}

func (s speller) sounds(plain string) []rune {
	var sounds []rune
	for _, r := range s.rules.Replace("^" + plain + "$") {
		if n := len(sounds); n == 0 || r != sounds[n-1] || isDigit(r) {
			sounds = append(sounds, r)
		}
	}
	if len(sounds) == 0 {
		return []rune(plain)
	}
	return sounds
}

func (s speller) soundsOf(words []word) []rune {
	var sounds []rune
	for _, w := range words {
		sounds = append(sounds, s.sounds(w.plain)...)
	}
	return sounds
}

// What it costs to take one sound for another, or for none.
const (
	slight  = 2 // a doubled sound for a single one
	akin    = 3 // the same but for voicing, or a neighbouring vowel
	similar = 4 // another vowel
	faint   = 5 // a sound that is easily missed
	related = 6 // made in the same way or the same place
	missing = 9
	unlike  = 12
	never   = 100

	maxSlip = 14 // the most that a name, however long, can be off by
)

// swaps holds the cost for each pair of ASCII sounds that are not unlike. In
// capitals are the sounds of "sh" (S), "ch" (C) and "th" (T).
type swaps [128][128]uint8

func newSwaps() *swaps {
	var s swaps
	for _, class := range []struct {
		cost   uint8
		groups string
	}{
		{related, "ptk bdg pd tb kb kd tg pg fTs vbw fp Ttd Tv lrw ln sS zj Ct jd jg uw ow iy ul ol"},
		{similar, "aeiou mn"},
		{akin, "pb td kg fv sz SCj ae ei ao ou au"},
	} {
		for group := range strings.FieldsSeq(class.groups) {
			for _, a := range group {
				for _, b := range group {
					s[a][b] = class.cost
				}
			}
		}
	}
	return &s
}

func (s *swaps) cost(a, b rune) int {
	switch {
	case a == b:
		return 0
	case isDigit(a) || isDigit(b):
		return never
	case a < 128 && b < 128 && s[a][b] != 0:
		return int(s[a][b])
	}
	return unlike
}

// dropCost is the cost of a sound that only one side has. A neighbour is 0 at the end of a word.
func dropCost(before, sound, after rune) int {
	switch {
	case isDigit(sound):
		return never
	case sound == before:
		return slight
	case sound == 'r' && isVowel(before) && !isVowel(after): // many accents have none here
		return slight
	case isVowel(sound), sound == 'h', sound == 'y':
		return faint
	case after == 0 && (sound == 's' || sound == 'z'):
		return faint
	case after == 0 && (sound == 't' || sound == 'd') && !isVowel(before):
		return faint
	case isVowel(before) && !isVowel(after) && strings.ContainsRune("lwmn", sound):
		return faint + 1
	}
	return missing
}

// dropCosts returns the dropCost of each sound of a word that follows the sound before.
func dropCosts(before rune, sounds []rune) []int {
	costs := make([]int, len(sounds))
	for i, sound := range sounds {
		var after rune
		if i+1 < len(sounds) {
			after = sounds[i+1]
		}
		costs[i], before = dropCost(before, sound, after), sound
	}
	return costs
}

func isVowel(r rune) bool { return r == 'a' || r == 'e' || r == 'i' || r == 'o' || r == 'u' }
func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// distance is the least cost of taking a for b.
func (s *swaps) distance(a, b []rune) int {
	dropA, dropB := dropCosts(0, a), dropCosts(0, b)
	row := make([]int, len(b)+1)
	for j := range b {
		row[j+1] = row[j] + dropB[j]
	}
	for i := range a {
		diagonal := row[0]
		row[0] += dropA[i]
		for j := range b {
			diagonal, row[j+1] = row[j+1], min(diagonal+s.cost(a[i], b[j]), row[j+1]+dropA[i], row[j]+dropB[j])
		}
	}
	return row[len(b)]
}
