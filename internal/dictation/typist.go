package dictation

import (
	"context"
	"slices"
	"strings"

	"github.com/voiceagent/voiceagent/internal/phrase"
	"github.com/voiceagent/voiceagent/internal/protocol"
	"github.com/voiceagent/voiceagent/internal/route"
)

// maxTries bounds the reading of a field that changes before it can be written.
const maxTries = 4

// A typist carries out the edits of one dictation.
type typist struct {
	env route.Env

	// site is the only one that gets the words. It is empty until a field has been found.
	site string

	history history
}

// begin binds the dictation to the site that has the focus now.
func (t *typist) begin(ctx context.Context) error {
	_, err := t.read(ctx, "")
	return err
}

func (t *typist) read(ctx context.Context, site string) (protocol.TextField, error) {
	at, err := readField.Call(ctx, t.env, readArgs{site, t.env.Book().Say(lines()["mark"])})
	if err != nil {
		return at.TextField, err
	}
	if at.Problem != "" {
		return at.TextField, problem(at.Problem)
	}
	t.site = at.Site
	t.history.see(at.ID, textOf(at.Text))
	return at.TextField, nil
}

// apply carries out one edit. softStop says that a full stop at its end is the transcriber's guess.
func (t *typist) apply(ctx context.Context, edit phrase.Edit, softStop bool) error {
	for range maxTries {
		field, err := t.read(ctx, t.site)
		if err != nil {
			return err
		}
		c, err := t.changeFor(field, edit, softStop)
		if err != nil || c.isEmpty() {
			return err
		}
		after, err := writeField.Call(ctx, t.env, protocol.Splice{Seal: field.Seal, Start: c.start, End: c.end, Text: c.text})
		switch {
		case err != nil:
			return unreachable // it may have been typed, so it is not tried again
		case problem(after.Problem) == changed:
			continue
		case after.Problem != "" || field.Kind == "blind":
			t.history = history{}
			return nil
		case edit.Kind == phrase.Scratch:
			return t.history.undone(textOf(after.Text))
		default:
			return t.history.record(c, textOf(after.Text))
		}
	}
	return changed
}

func (t *typist) changeFor(field protocol.TextField, edit phrase.Edit, softStop bool) (change, error) {
	all := t.history.text
	if field.Start < 0 || field.End < field.Start || field.End > len(all) {
		return change{}, unreachable
	}
	switch edit.Kind {
	case phrase.Scratch:
		return t.history.undo()
	case phrase.Replace:
		return replacement(all, field.End, edit.Text, oneLineIn(field.Kind, edit.With), vocabularyOf(t.env))
	default:
		at := place{
			kind: field.Kind, before: all[:field.Start].String(), after: all[field.End:].String(),
			afterSoftStop: t.history.softStopAt(field.Start),
		}
		language := t.env.Book().Language()
		f := fitter{language, vocabularyOf(t.env)}.fit(at, edit.Text, softStop)
		if f.text == "" {
			return change{}, nil
		}
		return change{span{field.Start - f.takesBack, field.End}, f.text, f.softStop}, nil
	}
}

// oneLineIn turns line breaks into spaces where a break could not be held, or would run a command.
func oneLineIn(kind, words string) string {
	if kind == "prose" {
		return words
	}
	return strings.Join(slices.DeleteFunc(strings.Split(words, "\n"), func(line string) bool { return line == "" }), " ")
}
