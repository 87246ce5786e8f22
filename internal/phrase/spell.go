package phrase

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// spelled reads "spell" and the letters after it, from word i up to j at most.
// It returns where they end, or -1.
func (d *dictation) spelled(i, j int) (end int, text string) {
	words := d.words[:j]
	at, _ := d.spell.longest(words, i)
	if at < 0 {
		return -1, ""
	}
	for end = at; end < j; {
		from, capital := end, false
		if next, _ := d.capital.longest(words, end); next > end && next < j {
			from, capital = next, true
		}
		next, letters := d.letterAt(words, from)
		if next < 0 {
			break
		}
		if r, size := utf8.DecodeRuneInString(letters); capital {
			letters = string(unicode.ToUpper(r)) + letters[size:]
		}
		text, end = text+letters, next
	}
	// One letter is too little to go by in a sentence: "spell a word".
	if count := utf8.RuneCountInString(text); count == 0 || count == 1 && (!d.breaksAt(i) || !d.breaksAt(end)) {
		return -1, ""
	}
	return end, text
}

// letterAt reads a letter's name, or what a transcriber makes of several: "CAT", "42".
func (d *dictation) letterAt(words []word, i int) (end int, letters string) {
	if end, letter := d.letters.longest(words, i); end > i {
		return end, letter
	}
	if n, ok := d.numbers.names[words[i].plain]; ok && n <= 9 {
		return i + 1, string(rune('0' + n))
	}
	written := d.text[words[i].start:words[i].end]
	if strings.ContainsAny(d.gap(i+1), "'’") && d.gluedAt(i+1) {
		return -1, "" // "I'm"
	}
	if utf8.RuneCountInString(written) == 1 || written == strings.ToUpper(written) {
		return i + 1, strings.ToLower(written)
	}
	return -1, ""
}
