package whisper

import "strings"

// text spells out tokens. Special ones have no spelling.
func (m *model) text(tokens ...int) string {
	var b strings.Builder
	for _, token := range tokens {
		if token < tokenEnd {
			b.Write(m.vocabulary[token])
		}
	}
	return b.String()
}

// tokens splits text into the longest tokens that fit. For common words, that
// is how Whisper's own tokenizer splits them.
func (m *model) tokens(text string) (tokens []int) {
	for text != "" {
		best, length := 0, 0
		for token, piece := range m.vocabulary[:tokenEnd] {
			if len(piece) > length && len(piece) <= len(text) && text[:len(piece)] == string(piece) {
				best, length = token, len(piece)
			}
		}
		tokens, text = append(tokens, best), text[max(1, length):]
	}
	return tokens
}
