package piper

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxClause keeps a clause, in bytes, well inside espeak-ng's fixed buffers.
const maxClause = 300

// A clause is what espeak-ng is given at once. It drops punctuation, which the
// voice needs for its pauses and its tune, so the mark is kept here.
type clause struct {
	words string
	mark  rune // one of ". ? ! , ; :", or zero inside a clause that was too long
}

func (c clause) endsSentence() bool { return strings.ContainsRune(".?!", c.mark) }

// plain removes what espeak-ng would obey or should not read: control codes,
// its [[phoneme]] brackets, and emoji.
func plain(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '°' || r == '\u200c': // the non-joiner is part of Persian spelling
			return r
		case unicode.Is(unicode.Cf, r) || unicode.Is(unicode.Variation_Selector, r):
			return -1
		case unicode.IsSpace(r) || unicode.In(r, unicode.Cc, unicode.Co, unicode.So, unicode.Sk) || r == '[' || r == ']':
			return ' '
		default:
			return r
		}
	}, text)
}

// clauseEnd matches punctuation that ends a clause. Marks that also occur
// inside numbers and addresses count only before a space.
var clauseEnd = regexp.MustCompile(`[.?!,;:…]+["'”’»)]*(?:\s+|$)|[。？！，；：、।॥؟،؛۔։።—\n]\s*| [-–] `)

// marks gives the mark that the voices know for each of the others.
var marks = map[rune]rune{
	'。': '.', '।': '.', '॥': '.', '۔': '.', '։': '.', '።': '.', '\n': '.',
	'？': '?', '؟': '?', '！': '!', '；': ';', '؛': ';', '：': ':',
	'，': ',', '、': ',', '،': ',', '…': ',', '—': ',', ' ': ',',
}

func splitClauses(text string) []clause {
	var clauses []clause
	add := func(words string, mark rune) {
		words = strings.TrimSpace(words)
		for len(words) > maxClause {
			cut := strings.LastIndexByte(words[:maxClause], ' ')
			if cut < 0 {
				for cut = maxClause; !utf8.RuneStart(words[cut]); {
					cut--
				}
			}
			clauses, words = append(clauses, clause{words: words[:cut]}), strings.TrimSpace(words[cut:])
		}
		if strings.ContainsFunc(words, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }) {
			clauses = append(clauses, clause{words, mark})
		}
	}
	start := 0
	for _, at := range clauseEnd.FindAllStringIndex(text, -1) {
		mark, _ := utf8.DecodeRuneInString(text[at[0]:])
		if next, _ := utf8.DecodeRuneInString(text[at[1]:]); text[at[0]:at[1]] == ". " && unicode.IsLower(next) {
			continue // an abbreviation
		}
		if known, ok := marks[mark]; ok {
			mark = known
		}
		add(text[start:at[0]], mark)
		start = at[1]
	}
	add(text[start:], '.')
	return clauses
}
