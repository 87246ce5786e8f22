package phrase

import (
	"slices"
	"strconv"
)

// maxLikenessBytes is how much of a label, or of what was said, is compared.
const maxLikenessBytes = 400

// Likeness says how surely what was said names a label or title: 1 for the same
// words, whatever their case, accents and punctuation; less for a near miss in
// sound or for some of its words; 0 if it does not.
//
// The same but for articles, or in sound, is 0.95; a near miss of the whole, 0.75
// to 0.95; some of the label's words, 0.5 to 0.85, and more the more of it they are.
func Likeness(said, label string) float64 {
	t := tableOf("en")
	a, b := split(said[:min(len(said), maxLikenessBytes)]), split(label[:min(len(label), maxLikenessBytes)])
	if len(a.words) == 0 || len(b.words) == 0 {
		return 0
	}
	if letters(a.words) == letters(b.words) {
		if signs(a) != signs(b) {
			return 0.9 // "C" and "C++"
		}
		return 1
	}
	x, y := t.essentials(a.words), t.essentials(b.words)
	sounds := t.speller.soundsOf(x)
	if near := t.nearness(x, sounds, y); near > 0 {
		return 0.75 + 0.2*near
	}
	var best float64
	for i := range y {
		for j := i + 1; j <= min(i+len(x)+1, len(y)); j++ {
			if near := t.nearness(x, sounds, y[i:j]); near >= 0.4 {
				best = max(best, 0.5+0.15*near+0.2*near*share(y[i:j], y))
			}
		}
	}
	if best == 0 && !slices.ContainsFunc(x, func(w word) bool { return !holds(y, w.plain) }) {
		return 0.55 + 0.2*share(x, y) // its words, but apart or in another order
	}
	return best
}

// signs counts the signs that are spoken as part of a name.
func signs(u utterance) (n int) {
	for i := range u.words {
		if gap := u.gap(i + 1); gap != "" && (gap[0] == '+' || gap[0] == '#') {
			n++
		}
	}
	return n
}

func holds(words []word, plain string) bool {
	return slices.ContainsFunc(words, func(w word) bool { return w.plain == plain })
}

func share(part, whole []word) float64 {
	return min(1, float64(len(letters(part)))/float64(len(letters(whole))))
}

// essentials leaves out articles and words for signs, and puts numbers in digits.
func (t *table) essentials(words []word) []word {
	var kept []word
	for _, w := range words {
		if n, ok := t.numbers.names[w.plain]; ok {
			w.plain = strconv.Itoa(n)
		}
		if !t.fillers[w.plain] {
			kept = append(kept, w)
		}
	}
	if n := len(words); n > 1 && t.fillers[words[n-1].plain] && kept != nil {
		return append(kept, words[n-1]) // "Plan A"
	}
	if kept == nil {
		return words
	}
	return kept
}

// nearness is 1 for words that sound the same, and falls to 0 for what is no near miss.
func (t *table) nearness(said []word, sounds []rune, label []word) float64 {
	if letters(said) == letters(label) {
		return 1
	}
	other := t.speller.soundsOf(label)
	allowed := min(min(len(sounds), len(other))*3/2-1, maxSlip)
	if len(sounds) > len(other)+2 || len(other) > len(sounds)+2 || t.contrary(said, label) {
		return 0
	}
	cost := soundSwaps().distance(sounds, other)
	if cost > allowed {
		return 0
	}
	return 1 - float64(cost)/float64(allowed+1)
}

// contrary reports whether two names differ as "Sign in" and "Sign up" do, in one
// everyday word for another, or as "Follow" and "Unfollow" do.
func (t *table) contrary(a, b []word) bool {
	x, y := letters(a), letters(b)
	if len(x) > len(y) {
		x, y = y, x
	}
	for _, prefix := range []string{"un", "de", "in", "re", "dis", "des", "ab", "no"} {
		if y == prefix+x {
			return true
		}
	}
	if len(a) != len(b) {
		return false
	}
	for i := range a {
		p, q := a[i].plain, b[i].plain
		if len(p) == 1 && len(q) == 1 && p != q {
			return true
		}
		if t.common[p] && t.common[q] && !soundAlike(t.speller.sounds(p), t.speller.sounds(q)) {
			return true
		}
	}
	return false
}

// soundAlike lets longer words differ slightly, as "card" and "cart" do.
func soundAlike(a, b []rune) bool {
	return slices.Equal(a, b) || len(a) > 3 && soundSwaps().distance(a, b) <= akin
}
