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

// DictationHints are [Hints] for dictation, where only "scratch that" and "stop dictation" may be misheard.
type DictationHints struct{ table *table }

// DictationHints returns the book's hints for dictation.
func (b *Book) DictationHints() DictationHints { return DictationHints{b.tables[0]} }

func (d DictationHints) phrases() graph { return slices.Concat(d.table.scratch, d.table.finish) }

// Sample is empty, since prose is likelier than any command.
func (DictationHints) Sample() string { return "" }

// Judge reports twice whether text is word for word one of the commands.
func (d DictationHints) Judge(text string) (command, harmless bool) {
	words := split(text).words
	end, _ := d.phrases().longest(words, 0)
	return end == len(words), end == len(words)
}

// Guesses returns the commands that sound most like text, the nearest first.
func (d DictationHints) Guesses(text string) []string {
	if command, _ := d.Judge(text); command {
		return nil
	}
	return d.table.guesses(d.phrases(), nil, text, func(g guess) bool {
		command, _ := d.Judge(g.text)
		return command
	})
}
