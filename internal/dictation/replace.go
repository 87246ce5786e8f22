package dictation

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/voiceagent/voiceagent/internal/phrase"
)

const (
	// A near miss counts only among the last few words, and only if it is close.
	nearWords    = 80
	nearLikeness = 0.8
)

// A word is a run of letters and digits, or one character of a script without spaces.
type word struct {
	span
	folded string
}

func wordsIn(s string) (words []word) {
	at, open := 0, false
	for _, r := range s {
		end := at + utf16.RuneLen(r)
		switch isLetter := unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark); {
		case isLetter && open && !isUnspaced(r):
			last := &words[len(words)-1]
			last.end, last.folded = end, last.folded+string(unicode.ToLower(r))
		case isLetter:
			words, open = append(words, word{span{at, end}, string(unicode.ToLower(r))}), !isUnspaced(r)
		case r != '\'' && r != '’':
			open = false
		}
		at = end
	}
	return words
}

// replacement returns the change that puts with in place of the sought words:
// their last occurrence before the caret, else their first after it, else a near miss in sound.
func replacement(all text, caret int, sought, with string, vocabulary []string) (change, error) {
	words, wanted := wordsIn(all.String()), wordsIn(sought)
	if len(wanted) == 0 {
		return change{}, notFound
	}
	var before []span
	var found *span
	for i := 0; i+len(wanted) <= len(words); i++ {
		run := words[i : i+len(wanted)]
		s := span{run[0].start, run[len(run)-1].end}
		if s.start < caret {
			before = append(before, s)
		}
		if slices.EqualFunc(run, wanted, func(a, b word) bool { return a.folded == b.folded }) && (s.start < caret || found == nil) {
			found = &s
		}
	}
	if found == nil {
		best := nearLikeness
		for _, s := range before[max(0, len(before)-nearWords):] {
			if likeness := phrase.Likeness(sought, all[s.start:s.end].String()); likeness >= best {
				best, found = likeness, &s
			}
		}
	}
	if found == nil {
		return change{}, notFound
	}
	if startsSentence(all[:found.start].String()) && unicode.IsUpper(firstRune(all[found.start:found.end].String())) {
		with = capitalized(with, vocabulary)
	}
	return change{span: *found, text: strings.TrimSpace(with)}, nil
}
