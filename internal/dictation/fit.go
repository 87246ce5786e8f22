package dictation

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// stops end a sentence without saying anything of it, so transcribers put one after every pause.
const stops = ".。…"

// A place is where text is about to go.
type place struct {
	kind          string // as in [protocol.TextField]
	before, after string
	afterSoftStop bool // before ends in a full stop that the user did not ask for
}

// A fitting is text made to fit a place.
type fitting struct {
	takesBack int // code units before the place
	text      string
	softStop  bool
}

// A fitter mends the seams between a transcript and the text around it.
type fitter struct {
	language   string
	vocabulary []string
}

// fit returns what to type for words. softStop says that a full stop at their end is the transcriber's guess.
func (f fitter) fit(at place, words string, softStop bool) fitting {
	words = strings.Trim(words, " ")
	if words == "" {
		return fitting{}
	}
	if words = oneLineIn(at.kind, words); words == "" {
		if strings.HasSuffix(at.before, " ") || at.before == "" || at.kind == "address" {
			return fitting{}
		}
		return fitting{text: " "}
	}
	if softStop = softStop && endsInStop(words) && !endsInAbbreviation(words); softStop && f.runsOn(at, words) {
		words, softStop = strings.TrimRight(words, stops), false
	}
	switch at.kind {
	case "address":
		return fitting{text: asAddress(words)}
	case "blind":
		return fitting{text: words + " "}
	}

	fit := fitting{softStop: softStop}
	if at.afterSoftStop && f.continues(words) {
		at.before, fit.takesBack = at.before[:len(at.before)-utf8.RuneLen(lastRune(at.before))], 1
	}
	switch {
	case !startsSentence(at.before):
		words = f.inMidSentence(at.before, words)
	case at.kind == "prose":
		words = capitalized(words, f.vocabulary)
	}
	if hugsLeft(firstRune(words)) && strings.HasSuffix(at.before, " ") && f.language != "fr" {
		at.before, fit.takesBack = at.before[:len(at.before)-1], 1
	}
	if f.needsSpace(at.before, words) {
		words = " " + words
	}
	if f.needsSpace(at.before+words, at.after) {
		words += " "
	}
	fit.text = words
	return fit
}

// runsOn reports whether the sentence does not end with words, whatever the transcriber made of the pause.
func (f fitter) runsOn(at place, words string) bool {
	next := firstRune(strings.TrimLeft(at.after, " "))
	return at.kind != "prose" || strings.HasSuffix(words, "..") || strings.HasSuffix(words, "…") ||
		unicode.IsLower(next) || isPause(next) || next == ')' || lexiconOf(f.language).hanging.has(lastWord(words))
}

// continues reports whether words go on with the sentence before them.
func (f fitter) continues(words string) bool {
	first := firstWord(words)
	return isPause(firstRune(words)) || lexiconOf(f.language).joining.has(first) && !strings.HasSuffix(words, "?") ||
		unicode.IsLower(firstRune(words)) && first == strings.ToLower(first) && !isTerm(words, f.vocabulary)
}

// inMidSentence takes off the capital that a transcriber starts with, unless the word seems to own it.
func (f fitter) inMidSentence(before, words string) string {
	first, lexicon := firstWord(words), lexiconOf(f.language)
	initial, size := utf8.DecodeRuneInString(words)
	if !unicode.IsUpper(initial) || hasInnerCapital(first) || isTerm(words, f.vocabulary) {
		return words
	}
	if stem, _, _ := strings.Cut(strings.ReplaceAll(first, "’", "'"), "'"); lexicon.proper.has(stem) {
		return words
	}
	if !lexicon.isSmall(first) {
		second := firstWord(strings.TrimPrefix(words[len(first):], " "))
		inName := unicode.IsUpper(firstRune(second)) && !lexicon.proper.has(second)
		spelled := utf8.RuneCountInString(first) == 1
		if lexicon.capitalNouns || inName || spelled || lexicon.beforeName.has(lastWord(before)) || isNameIn(before, first) {
			return words
		}
	}
	return string(unicode.ToLower(initial)) + words[size:]
}

// isNameIn reports whether a text has a word, with its capital, in mid-sentence.
func isNameIn(text, word string) bool {
	for {
		head, rest, found := strings.Cut(text, " "+word)
		if !found || !startsSentence(head) && !unicode.IsLetter(firstRune(rest)) {
			return found
		}
		text = rest
	}
}

// capitalized starts a sentence, unless its first word has a spelling of its own, as "iPhone" has.
func capitalized(words string, vocabulary []string) string {
	rest := strings.TrimLeft(words, "\n \"'"+openers)
	initial, size := utf8.DecodeRuneInString(rest)
	token, _, _ := strings.Cut(rest, " ")
	isAddress := strings.ContainsAny(strings.TrimRight(token, stops), "@/.")
	if !unicode.IsLower(initial) || hasInnerCapital(firstWord(rest)) || isTerm(rest, vocabulary) || isAddress {
		return words
	}
	return words[:len(words)-len(rest)] + string(unicode.ToTitle(initial)) + rest[size:]
}

func isTerm(words string, vocabulary []string) bool {
	return slices.ContainsFunc(vocabulary, func(term string) bool {
		rest, ok := strings.CutPrefix(words, term)
		return ok && !unicode.IsLetter(firstRune(rest))
	})
}

func (f fitter) needsSpace(left, right string) bool {
	if left == "" || right == "" {
		return false
	}
	l, r := lastRune(left), firstRune(right)
	line := left[strings.LastIndexByte(left, '\n')+1:]
	inQuote := strings.Count(line, `"`)%2 == 1
	switch {
	case unicode.IsSpace(l) || unicode.IsSpace(r) || isUnspaced(l) || isUnspaced(r):
		return false
	case f.language == "fr" && (l == '«' || strings.ContainsRune("?!:;»", r)):
		return true
	case f.language == "de" && (l == '“' || r == '“'): // where it closes a quotation
		return l == '“' && !hugsLeft(r)
	case inQuote && (l == '"' || r == '"'):
		return false
	default:
		return !strings.ContainsRune(openers+"-/@#$", l) && !hugsLeft(r)
	}
}

// asAddress writes an email or web address, or a number, as it is meant when spoken.
func asAddress(words string) string {
	parts := strings.Fields(strings.ToLower(words))
	for i, part := range parts {
		switch part = strings.TrimSuffix(part, ","); part {
		case "at", "arroba", "arobase":
			parts[i] = "@"
		case "dot", "punto", "punkt", "point":
			parts[i] = "."
		default:
			parts[i] = part
		}
	}
	return strings.Join(parts, "")
}
