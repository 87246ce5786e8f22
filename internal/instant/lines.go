package instant

import (
	_ "embed"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/voiceagent/voiceagent/internal/phrase"
)

// maxQuoted is how many characters of the user's own words an answer repeats.
const maxQuoted = 80

//go:embed lines.toml
var linesFile []byte

var lines = phrase.LoadLines(linesFile)

func (t turn) say(key string) { t.out.Say(t.line(key, report{})) }

func (t turn) line(key string, r report) string {
	return strings.NewReplacer(
		"{text}", inert(t.command.Text), "{number}", strconv.Itoa(t.command.Number),
		"{match}", strconv.Itoa(r.Match), "{matches}", strconv.Itoa(r.Matches),
	).Replace(t.book.Say(lines()[key]))
}

// isOneOf reports whether a text is one of a list's words, in any language.
func isOneOf(text, list string) bool {
	for _, words := range lines()["words."+list] {
		if slices.ContainsFunc(strings.Split(words, ","), func(word string) bool { return phrase.Likeness(text, word) == 1 }) {
			return true
		}
	}
	return false
}

// inert clips a text, and leaves out what Markdown would act on.
func inert(text string) string {
	kept := []rune(strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) || strings.ContainsRune("\\`*_~[]<>|&", r) {
			return ' '
		}
		return r
	}, text))
	if len(kept) > maxQuoted {
		kept = append(kept[:maxQuoted], '…')
	}
	return strings.Join(strings.Fields(string(kept)), " ")
}
