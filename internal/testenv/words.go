package testenv

import (
	"strings"
	"unicode"
)

// Words splits text into lower-case words, without punctuation. A hyphen
// separates words and an apostrophe does not.
func Words(text string) []string {
	text = strings.NewReplacer("'", "", "’", "").Replace(strings.ToLower(text))
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) })
}

// WordErrors returns the fewest [Words] to insert, delete or replace in got to
// make it want, and how many words want has. Summing both over several clips
// gives their joint rate.
func WordErrors(want, got string) (errors, words int) {
	wanted, heard := Words(want), Words(got)
	row := make([]int, len(heard)+1)
	for j := range row {
		row[j] = j
	}
	for i, w := range wanted {
		diagonal := row[0]
		row[0] = i + 1
		for j, h := range heard {
			if w != h {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(heard)], len(wanted)
}

// WordErrorRate returns [WordErrors] as a fraction of the words wanted. If none
// were, each word heard counts as 1.
func WordErrorRate(want, got string) float64 {
	errors, words := WordErrors(want, got)
	return float64(errors) / float64(max(words, 1))
}
