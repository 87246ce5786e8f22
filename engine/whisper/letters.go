package whisper

import (
	"strings"

	"github.com/voiceagent/voiceagent/internal/prose"
)

// plain returns text in lower case, with one space between words and no punctuation.
func plain(text string) string { return strings.Join(prose.Words(text), " ") }

// letters runs the words of a text together.
func letters(text string) []rune { return []rune(strings.Join(prose.Words(text), "")) }

// distance counts the letters that must be added, dropped or changed to make a into b.
func distance(a, b []rune) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i, x := range a {
		diagonal := i
		row[0] = i + 1
		for j, y := range b {
			if x != y {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j+1]+1, row[j]+1)
		}
	}
	return row[len(b)]
}
