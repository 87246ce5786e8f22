package dictation

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
)

// maxSteps is how many edits can be taken back.
const maxSteps = 100

// A text is counted as a page counts it, in UTF-16 code units.
type text []uint16

func textOf(s string) text { return utf16.Encode([]rune(s)) }

func (t text) String() string { return string(utf16.Decode(t)) }

// A span is a part of a text.
type span struct{ start, end int }

// A change puts new text in place of a span.
type change struct {
	span
	text     string
	softStop bool // the text ends in a full stop that the user did not ask for
}

func (c change) isEmpty() bool { return c.text == "" && c.start == c.end }

// A step is a change that was made, as the change that would undo it.
type step struct {
	undo     change
	softStop bool
	edited   bool // someone else has touched its text since
}

// A history knows what was dictated into one field, and where that is now.
type history struct {
	field string
	text  text // as last seen
	steps []step
}

// see takes in the field as it is now, whoever has changed it.
func (h *history) see(field string, now text) {
	if field != h.field {
		*h = history{field: field}
	}
	if !slices.Equal(h.text, now) {
		h.follow(difference(h.text, now), len(now)-len(h.text))
	}
	h.text = now
}

// follow moves the steps past someone else's edit of a span. Each step's place
// holds only once the later ones are undone, so the edit is carried back through them.
func (h *history) follow(edit span, growth int) {
	for i := range slices.Backward(h.steps) {
		s := &h.steps[i]
		switch {
		case s.edited:
			return
		case edit.start >= s.undo.end:
			shift := len(textOf(s.undo.text)) - (s.undo.end - s.undo.start)
			edit = span{edit.start + shift, edit.end + shift}
		case edit.end <= s.undo.start:
			s.undo.span = span{s.undo.start + growth, s.undo.end + growth}
		default:
			s.edited = true
			return
		}
	}
}

// difference returns the smallest span of a text outside which another is the same.
func difference(from, to text) span {
	limit := min(len(from), len(to))
	head, tail := 0, 0
	for head < limit && from[head] == to[head] {
		head++
	}
	for head+tail < limit && from[len(from)-1-tail] == to[len(to)-1-tail] {
		tail++
	}
	return span{head, len(from) - tail}
}

// record notes what a change came to. A field may cut, reformat or refuse what it is given.
func (h *history) record(c change, now text) error {
	was, old := h.text, c.span
	h.text = now
	head, tail := was[:old.start], was[old.end:]
	if len(now) < len(head)+len(tail) || !slices.Equal(now[:len(head)], head) || !slices.Equal(now[len(now)-len(tail):], tail) {
		old = difference(was, now)
	}
	made := span{old.start, old.end + len(now) - len(was)}
	if !slices.Equal(was, now) {
		// A picture that was typed over cannot be typed back.
		undo := change{span: made, text: strings.ReplaceAll(was[old.start:old.end].String(), "\ufffc", "")}
		h.steps = append(h.steps[max(0, len(h.steps)-maxSteps+1):], step{undo: undo, softStop: c.softStop})
	}
	if letters(now.String()) < letters(head.String()+c.text+tail.String()) {
		return notTaken
	}
	return nil
}

func letters(s string) (n int) {
	for _, r := range s {
		if unicode.In(r, unicode.Letter, unicode.Number) {
			n++
		}
	}
	return n
}

// undo returns the change that takes the last step back.
func (h *history) undo() (change, error) {
	if len(h.steps) == 0 {
		return change{}, nothingLeft
	}
	if last := h.steps[len(h.steps)-1]; !last.edited {
		return last.undo, nil
	}
	return change{}, edited
}

// undone drops the last step, given what came of undoing it.
func (h *history) undone(now text) error {
	if slices.Equal(h.text, now) {
		return notTaken
	}
	undo := h.steps[len(h.steps)-1].undo
	h.steps = h.steps[:len(h.steps)-1]
	h.text = slices.Concat(h.text[:undo.start], textOf(undo.text), h.text[undo.end:])
	h.see(h.field, now)
	return nil
}

// softStopAt reports whether the last step ended at an offset, with a full stop that the user did not ask for.
func (h *history) softStopAt(offset int) bool {
	if len(h.steps) == 0 {
		return false
	}
	last := h.steps[len(h.steps)-1]
	return last.softStop && !last.edited && last.undo.end == offset
}
