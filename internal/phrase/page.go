package phrase

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A page joins dictated words and marks. The transcriber punctuates the pauses
// around a spoken mark, so there its punctuation gives way to the user's.
type page struct {
	strings.Builder
	gap string // what the transcriber wrote since the last word or mark

	marked   bool // a spoken mark came last
	space    bool // and a space goes after it
	sentence bool // and a sentence starts
	bare     bool // the transcriber's closing punctuation is not wanted
}

// mark writes a spoken mark, given with the spaces that go around it.
func (p *page) mark(spaced string) {
	mark := strings.Trim(spaced, " ")
	kept := strings.Trim(p.gap, pauses+" -")
	opens := spaced[0] == ' ' && !strings.HasSuffix(spaced, " ")
	if !p.marked && (mark[0] == '\n' || opens && strings.ContainsAny(p.gap, sentenceEnds)) {
		kept = strings.TrimSpace(p.gap) // "Dear Ada," keeps its comma
	}
	p.WriteString(kept)
	if spaced[0] == ' ' && p.Len() > 0 && (!p.marked || p.space) {
		p.WriteByte(' ')
	}
	p.WriteString(mark)
	ends := strings.ContainsAny(mark, ".?!\n") && mark != "..." && spaced != "."
	p.sentence = ends || p.marked && p.sentence && !strings.ContainsAny(mark, ",;:")
	p.marked, p.space, p.gap = true, strings.HasSuffix(spaced, " "), ""
}

// midSentence reports whether the transcriber took a spoken mark for the end of a sentence that goes on.
func (p *page) midSentence() bool {
	return p.marked && !p.sentence && strings.ContainsAny(p.gap, sentenceEnds)
}

func (p *page) word(text string) {
	if r, size := utf8.DecodeRuneInString(text); p.marked && p.sentence && text == strings.ToLower(text) {
		text = string(unicode.ToUpper(r)) + text[size:]
	}
	p.term(text)
}

// term writes a word whose case is not to be changed.
func (p *page) term(text string) {
	if p.marked {
		p.gap = strings.TrimLeft(p.gap, pauses+" -")
		if p.space {
			p.WriteByte(' ')
		}
	}
	p.WriteString(p.gap + text)
	p.marked, p.bare, p.gap = false, false, ""
}

// close writes what follows the last word.
func (p *page) close() {
	gap := strings.TrimRight(p.gap, " ")
	if p.marked || p.bare {
		gap = strings.Trim(gap, pauses+" ")
	}
	if p.Len() > 0 {
		p.WriteString(gap)
	}
	p.gap = ""
}
