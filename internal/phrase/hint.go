package phrase

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// sampled are the commands that are short enough to be misheard.
var sampled = []Kind{
	ScrollUp, CloseTab, NewTab, Reload, ZoomIn, ZoomOut, Pause, Play, PressKey, NextField,
	Undo, Redo, Copy, ShowNumbers, StartDictation, ReadPage, Skip, GoOn, ScrollDown, Back,
}

// Hints describe a book's commands to a transcriber. They are the Commands of package engine.
type Hints struct {
	book   *Book
	sample string
	sites  []site
}

// A site is a name that may follow "open".
type site struct {
	written string
	term    *term
}

// Hints returns the book's hints, given the names of the sites that "open" knows.
func (b *Book) Hints(sites []string) *Hints {
	own := b.tables[0]
	var sentences []string
	for _, kind := range sampled {
		sentences = append(sentences, sentence(own.examples[kind][0]))
	}
	h := &Hints{book: b, sample: strings.Join(sentences, " ")}
	for _, name := range sites {
		words := split(name).words
		sounds := own.speller.soundsOf(words)
		h.sites = append(h.sites, site{name, &term{letters(words), sounds, dropCosts(0, sounds)}})
	}
	return h
}

func sentence(words string) string {
	first, size := utf8.DecodeRuneInString(words)
	return string(unicode.ToUpper(first)) + words[size:] + "."
}

// Sample returns some commands, as sentences.
func (h *Hints) Sample() string { return h.sample }

// Judge reports whether text is word for word a command, and whether a
// transcriber may lean toward it. It may not toward what clicks, types or sends
// words away: a click can be its own approval, Enter can submit a form, "open"
// can follow a link, and numbers are steered only while they show.
func (h *Hints) Judge(text string) (command, harmless bool) {
	c, ok := h.book.Match(text)
	if !ok || !c.Exact {
		return false, false
	}
	switch c.Kind {
	case Paste:
		return true, false
	case PressKey:
		return true, keyOnlyMoves(c.Text) && len(split(text).words) > 1
	case Open:
		name := letters(split(c.Text).words)
		return true, slices.ContainsFunc(h.sites, func(s site) bool { return s.term.plain == name })
	default:
		return true, c.Text == ""
	}
}
