package prose

import (
	"strings"
	"unicode"
)

// Words returns the words of a transcript in lower case, without punctuation or apostrophes.
func Words(text string) []string {
	text = strings.NewReplacer("'", "", "’", "").Replace(strings.ToLower(text))
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark, unicode.Symbol) })
}
