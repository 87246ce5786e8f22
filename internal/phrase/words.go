package phrase

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A word is a run of letters and digits. Apostrophes and hyphens part words, since
// transcribers disagree about them, and matching pays no heed to where words part.
type word struct {
	plain      string // in lower case, without accents
	start, end int    // in the text
}

// An utterance is a text and its words.
type utterance struct {
	text  string
	words []word
}

func split(text string) utterance {
	u, start := utterance{text: text}, -1
	for i, r := range text + " " {
		inWord := unicode.IsLetter(r) || unicode.IsDigit(r) || start >= 0 && unicode.IsMark(r)
		if start >= 0 && (!inWord || standsAlone(r) || standsAlone(firstRune(text[start:]))) {
			if plain := fold(text[start:i]); plain != "" {
				u.words = append(u.words, word{plain, start, i})
			}
			start = -1
		}
		if inWord && start < 0 {
			start = i
		}
	}
	return u
}

// standsAlone reports whether r is of a script that has no spaces between words.
func standsAlone(r rune) bool {
	return r >= 0x2E80 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana)
}

func firstRune(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

func fold(s string) string {
	var b strings.Builder
	for _, r := range norm.NFKD.String(s) {
		switch r = unicode.ToLower(r); {
		case r == 'ß':
			b.WriteString("ss")
		case r == 'œ':
			b.WriteString("oe")
		case r < 0x300 || r > 0x36F: // not an accent
			b.WriteRune(r)
		}
	}
	return b.String()
}

// letters runs words together.
func letters(words []word) string {
	var b strings.Builder
	for _, w := range words {
		b.WriteString(w.plain)
	}
	return b.String()
}

// gap returns what stands before word i, or after the last word if i is their count.
func (u utterance) gap(i int) string {
	from, to := 0, len(u.text)
	if i > 0 {
		from = u.words[i-1].end
	}
	if i < len(u.words) {
		to = u.words[i].start
	}
	return u.text[from:to]
}

const (
	sentenceEnds = ".?!…。？！"
	pauses       = sentenceEnds + ",;:—–¿¡，、"
	quotes       = `"'“”‘’„«»`
)

// breaksAt reports whether a clause ends or begins before word i.
func (u utterance) breaksAt(i int) bool {
	return i == 0 || i == len(u.words) || strings.ContainsAny(u.gap(i), pauses) && !u.gluedAt(i)
}

// gluedAt reports whether word i hangs on the one before, as in "example.com" and "don't".
func (u utterance) gluedAt(i int) bool {
	return i > 0 && i < len(u.words) && !strings.ContainsFunc(u.gap(i), unicode.IsSpace)
}

// excerpt returns the words from i up to j as they are written, with the signs
// that cling to them, as in "C++" and "$5".
func (u utterance) excerpt(i, j int) string {
	before, after := u.gap(i), u.gap(j)
	if u.gluedAt(i) {
		before = ""
	}
	if u.gluedAt(j) {
		after = ""
	}
	before = before[len(strings.TrimRight(before, ".#@$€£/([")):]
	if len(before) > 1 {
		before = strings.TrimLeft(before, ".")
	}
	after = after[:len(after)-len(strings.TrimLeft(after, "+#%/)]"))]
	return before + u.text[u.words[i].start:u.words[j-1].end] + after
}
