package phrase

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// This file makes a [Book] the Commands of package engine.

// sampled are the commands that are short enough to be misheard.
var sampled = []Kind{
	ScrollUp, CloseTab, NewTab, Reload, ZoomIn, ZoomOut, Pause, Play, PressKey, NextField,
	Undo, Redo, Copy, ShowNumbers, StartDictation, ReadPage, Skip, GoOn, ScrollDown, Back,
}

// Sample returns some commands, as sentences.
func (b *Book) Sample() string {
	var sentences []string
	for _, kind := range sampled {
		example := b.tables[0].examples[kind][0]
		first, size := utf8.DecodeRuneInString(example)
		sentences = append(sentences, string(unicode.ToUpper(first))+example[size:]+".")
	}
	return strings.Join(sentences, " ")
}

// Judge reports whether text is word for word a command, and whether a
// transcriber may lean toward it. It may not toward what clicks or types: a
// click can be its own approval, and numbers are steered only while they show.
func (b *Book) Judge(text string) (command, harmless bool) {
	c, ok := b.Match(text)
	command = ok && c.Exact
	acts := c.Kind == Click || c.Kind == Pick || c.Kind == Paste || c.Kind == PressKey && len(split(text).words) < 2
	return command, command && !acts
}
