package dictation

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	openers = "([{¿¡“„«‘"
	closers = ")]}”»’"
)

// firstRune and lastRune return [utf8.RuneError] for no text.
func firstRune(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

func lastRune(s string) rune {
	r, _ := utf8.DecodeLastRuneInString(s)
	return r
}

func isInWord(r rune) bool {
	return unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) || r == '\'' || r == '’'
}

func firstWord(s string) string { return s[:len(s)-len(strings.TrimLeftFunc(s, isInWord))] }

func lastWord(s string) string {
	s = strings.TrimRight(s, stops+" ")
	return s[len(strings.TrimRightFunc(s, isInWord)):]
}

func hasInnerCapital(word string) bool {
	return strings.ContainsFunc(word[min(len(word), utf8.RuneLen(firstRune(word))):], unicode.IsUpper)
}

func isPause(r rune) bool { return unicode.Is(unicode.Terminal_Punctuation, r) || r == '…' }

// hugsLeft reports whether a character takes no space before it.
func hugsLeft(r rune) bool { return isPause(r) || strings.ContainsRune(closers+"%-/@", r) }

// isUnspaced reports whether a character is of a script that puts no spaces between words.
func isUnspaced(r rune) bool {
	return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai) || strings.ContainsRune("。、，！？：；「」ー", r)
}

func endsInStop(s string) bool { return strings.ContainsRune(stops, lastRune(s)) }

// endsInAbbreviation reports whether the last full stop belongs to its word, as in "p.m." or "Dr."
func endsInAbbreviation(s string) bool {
	token, ok := strings.CutSuffix(s[strings.LastIndexAny(s, " \n")+1:], ".")
	dotted := len(token) > 2 && len(token) <= 5 && token[len(token)-2] == '.' && unicode.IsLetter(lastRune(token))
	return ok && (dotted || titles.has(token))
}

// startsSentence reports whether what follows a text begins a sentence.
func startsSentence(before string) bool {
	before = strings.TrimRight(before, " \t\"'*-•"+openers+closers)
	last := lastRune(before)
	return before == "" || last == '\n' || unicode.Is(unicode.Sentence_Terminal, last) && !endsInAbbreviation(before)
}
