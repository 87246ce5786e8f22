package phrase

import (
	"slices"
	"strings"
)

// maxReplacedWords is the most words on either side of "replace … with …". More are a sentence.
const maxReplacedWords = 8

// Dictate reads an utterance as dictation. vocabulary is the user's own terms.
func (b *Book) Dictate(utterance string, vocabulary []string) []Edit {
	d := dictation{utterance: split(utterance)}
	d.table = b.tableFor(d.words)
	d.learn(vocabulary)
	d.markProse()
	if edit, ok := d.replacement(); ok {
		return []Edit{edit}
	}
	var edits []Edit
	from := 0
	insert := func(to int) {
		if text := d.write(from, to); text != "" {
			edits = append(edits, Edit{Kind: Insert, Text: text})
		}
	}
	for i := 0; i < len(d.words); i++ {
		if end, _ := d.literal.longest(d.words, i); end > i {
			i = end
			continue
		}
		if b.finishesAt(&d, i) {
			insert(i)
			return append(edits, Edit{Kind: Finish})
		}
		if end := d.clauseAt(d.scratch, i); end > i {
			insert(i)
			edits = append(edits, Edit{Kind: Scratch})
			from, i = end, end-1
		}
	}
	insert(len(d.words))
	return edits
}

// tableFor returns the table of the language that words seem to be in. One language's
// punctuation is another's prose: "point", "coma".
func (b *Book) tableFor(words []word) *table {
	best, most := b.tables[0], 0
	for i, t := range b.tables {
		known := 0
		if i == 0 {
			known = 1 // one shared word does not outweigh the user's own language
		}
		for _, w := range words {
			if t.common[w.plain] {
				known++
			}
		}
		if known > most {
			best, most = t, known
		}
	}
	return best
}

// finishesAt reports whether the words from i on end dictation. The way out is
// open in every language of the book, and to a near miss that stands apart.
func (b *Book) finishesAt(d *dictation, i int) bool {
	const maxWords = 8
	if len(d.words)-i > maxWords || d.isProse[i] {
		return false
	}
	for later := i + 1; later < len(d.words); later++ {
		if d.breaksAt(later) && b.finishesAt(d, later) { // so a near miss must not swallow the words before it
			return false
		}
	}
	return slices.ContainsFunc(b.tables, func(t *table) bool {
		if d.breaksAt(i) {
			return t.nearly(t.finish, utterance{d.text, d.words[i:]}, maxSlip)
		}
		end, _ := t.finish.longest(d.words, i)
		return end == len(d.words)
	})
}

// A dictation is an utterance on its way to being text.
type dictation struct {
	*table
	utterance
	terms   []ownTerm
	isProse []bool // for each word, that it is meant as a word, whatever it looks like
}

func (d *dictation) markProse() {
	d.isProse = make([]bool, len(d.words))
	for i, clauseEnd := 0, 0; i < len(d.words); i++ {
		for clauseEnd <= i || !d.breaksAt(clauseEnd) {
			clauseEnd++
		}
		end, _ := d.prose.longest(d.words[:clauseEnd], i)
		for j := i; j < end; j++ {
			d.isProse[j] = true
		}
	}
}

// clauseAt returns the end of a clause that starts at word i and is one of the phrases, or -1.
func (d *dictation) clauseAt(phrases graph, i int) int {
	if !d.breaksAt(i) {
		return -1
	}
	if end, _ := phrases.longest(d.words, i); end > i {
		if again, _ := phrases.longest(d.words, end); d.breaksAt(end) || again > end {
			return end
		}
	}
	if i == 0 && len(d.words) <= 3 && d.nearly(phrases, d.utterance, related) {
		return len(d.words)
	}
	return -1
}

// replacement reads the whole utterance as "replace … with …".
func (d *dictation) replacement() (Edit, bool) {
	from, _ := d.replace.longest(d.words, 0)
	if from < 0 {
		return Edit{}, false
	}
	for i := from + 1; i < len(d.words) && i-from <= maxReplacedWords; i++ {
		end, _ := d.with.longest(d.words, i)
		if end < 0 || end == len(d.words) || len(d.words)-end > maxReplacedWords {
			continue
		}
		var with page
		d.writeWords(&with, end, len(d.words), false)
		return Edit{Kind: Replace, Text: d.excerpt(from, i), With: with.String()}, true
	}
	return Edit{}, false
}

// write returns the text for the words from i up to j.
func (d *dictation) write(i, j int) string {
	if len(d.words) == 0 {
		return strings.TrimSpace(strings.Trim(d.text, sentenceEnds+" "))
	}
	var p page
	if i == 0 && j > 0 {
		p.gap = strings.TrimLeft(d.gap(0), " ")
	}
	d.writeWords(&p, i, j, true)
	return p.String()
}

// writeWords writes the words from i up to j, and with punctuated what follows the last.
func (d *dictation) writeWords(p *page, i, j int, punctuated bool) {
	for i < j {
		i = d.writeNext(p, i, j)
		p.gap = d.gap(i)
	}
	switch {
	case !punctuated:
		p.gap = strings.TrimRight(p.gap, pauses+quotes+" ")
	case j < len(d.words):
		p.gap = strings.TrimRight(p.gap, ",;:—–- ") // it led up to a command
	}
	p.close()
}

// writeNext writes what starts at word i, and returns where that ends.
func (d *dictation) writeNext(p *page, i, j int) int {
	words := d.words[:j]
	if next, _ := d.literal.longest(words, i); next > i && !d.isProse[i] {
		if end := d.commandEnd(words, next); end > next {
			p.word(d.text[words[next].start:words[end-1].end])
			return end
		}
	}
	if !d.isProse[i] && !d.gluedAt(i) {
		if end, mark := d.marks.longest(words, i); end > i && !d.gluedAt(end) {
			p.mark(mark)
			return end
		}
		if end, text := d.spelled(i, j); end > i {
			p.term(text)
			p.bare = i == 0 // a word spelled by itself is no sentence
			return end
		}
	}
	if end, term := d.termAt(i, j); end > i {
		p.term(term)
		return end
	}
	text := d.text[words[i].start:words[i].end]
	if p.midSentence() && d.common[words[i].plain] && text != "I" && text[1:] == strings.ToLower(text[1:]) {
		text = strings.ToLower(text)
	}
	p.word(text)
	return i + 1
}

// commandEnd returns the end of the words at i that mean something in dictation, or -1.
func (d *dictation) commandEnd(words []word, i int) int {
	end := -1
	for _, g := range []graph{d.marks, d.scratch, d.finish, d.replace, d.spell, d.literal} {
		e, _ := g.longest(words, i)
		end = max(end, e)
	}
	return end
}
