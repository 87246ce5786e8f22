package prose

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

func endsSentence(r rune) bool { return r == '…' || unicode.Is(unicode.Sentence_Terminal, r) }

func pausesSentence(r rune) bool { return r == '—' || unicode.Is(unicode.Terminal_Punctuation, r) }

// trails reports whether r belongs with the punctuation before it.
func trails(r rune) bool {
	return endsSentence(r) || unicode.In(r, unicode.Pe, unicode.Pf) || strings.ContainsRune("\"'*_`~", r)
}

type verdict int

const (
	undecided verdict = iota
	continues
	breaks
)

// judge decides whether the punctuation mark at text[at] ends a clause, and where.
func judge(text string, at int) (end int, v verdict) {
	mark, size := utf8.DecodeRuneInString(text[at:])
	tail := strings.TrimLeftFunc(text[at+size:], trails)
	following := strings.TrimLeft(tail, " \t")
	if !utf8.FullRuneInString(following) {
		return 0, undecided
	}
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	next, _ := utf8.DecodeRuneInString(following)
	spaced := len(following) < len(tail) || unicode.IsSpace(next)

	switch {
	case mark < utf8.RuneSelf && !spaced && !isSyllable(next): // 3.14, example.com, 10:30
		return 0, continues
	case unicode.IsDigit(before) && unicode.IsDigit(next) && (!spaced || mark == ','): // ３．１４; May 3, 2026
		return 0, continues
	case mark == '.' && (unicode.IsLower(next) || isAbbreviation(lastWord(text[:at]))):
		return 0, continues
	default:
		return len(text) - len(tail), breaks
	}
}

// endsInWord reports whether text ends in a plain word, and not a number or an address.
func endsInWord(text string) bool {
	word := lastWord(text)
	return word != "" && !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) })
}

func lastWord(text string) string {
	return strings.TrimLeft(text[strings.LastIndexAny(text, " \t")+1:], "(\"'*_")
}

var abbreviations = strings.Fields(`mr mrs ms dr prof st mt jr sr gen sen rev vs approx fig vol
	jan feb apr aug sep sept oct nov dec nr bzw ca hr fr sra mme mlle ул им`)

// isAbbreviation errs toward yes, since two sentences spoken as one do no harm.
func isAbbreviation(word string) bool {
	letters := strings.IndexFunc(word, unicode.IsLetter) >= 0
	short := utf8.RuneCountInString(word) == 1 || !letters && len(word) == 2 // an initial, or an ordinal
	dotted := letters && len(word) <= 5 && strings.Contains(word, ".")       // U.S, e.g
	return short || dotted || slices.Contains(abbreviations, strings.ToLower(word))
}
