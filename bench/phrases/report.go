package main

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/voiceagent/voiceagent/internal/phrase"
)

const (
	targetShare = 0.95

	// sameName is the least likeness of a free part to the one that was said: a near miss of all of it.
	sameName = 0.75
)

type report struct {
	out    io.Writer
	book   *phrase.Book
	missed bool
}

func (r *report) commands(title string, takes []take) {
	var right, misheard, wrong int
	for _, t := range takes {
		kind, argument, _ := strings.Cut(t.want, " ")
		c, ok := r.book.Match(t.heard)
		switch {
		case !ok:
			r.show("none", t, "")
		case c.Kind != phrase.Kind(kind):
			wrong++
			r.show("wrong", t, string(c.Kind)+" "+c.Text)
		case !hasArgument(c, argument):
			misheard++
			r.show("argument", t, c.Text)
		default:
			right++
		}
	}
	n := len(takes)
	fmt.Fprintf(r.out, "%s: right %s; no command %s; wrong argument %s; wrong command %s\n\n",
		title, share(right, n), share(n-right-misheard-wrong, n), share(misheard, n), share(wrong, n))
	r.missed = r.missed || float64(right) < targetShare*float64(n)
}

func hasArgument(c phrase.Command, want string) bool {
	switch {
	case c.Kind == phrase.Pick:
		return strconv.Itoa(c.Number) == want
	case c.Kind == phrase.PressKey, want == "":
		return c.Text == want
	case c.Kind == phrase.Search, c.Kind == phrase.Find: // no label makes good a slip
		return phrase.Likeness(c.Text, want) == 1
	}
	return phrase.Likeness(c.Text, want) >= sameName
}

func (r *report) otherSpeech(title string, takes []take) {
	var commands int
	for _, t := range takes {
		if c, ok := r.book.Match(t.heard); ok {
			commands++
			r.show("false", t, string(c.Kind))
		}
	}
	fmt.Fprintf(r.out, "%s: set off a command %s\n\n", title, share(commands, len(takes)))
	r.missed = r.missed || commands > 0 && title == recordings
}

func (r *report) wake(title string, takes []take) {
	var wanted, woken, falsely int
	for _, t := range takes {
		_, found := r.book.After(t.wakePhrase(), t.heard)
		calls := strings.HasPrefix(t.want, "wake ")
		switch {
		case calls && found:
			wanted, woken = wanted+1, woken+1
		case calls:
			wanted++
			r.show("slept on", t, "")
		case found:
			falsely++
			r.show("woke", t, "")
		}
	}
	fmt.Fprintf(r.out, "%s: woke it %s; false wakes %s\n\n", title, share(woken, wanted), share(falsely, len(takes)-wanted))
	r.missed = r.missed || falsely > 0 || float64(woken) < targetShare*float64(wanted)
}

func (r *report) show(fault string, t take, result string) {
	fmt.Fprintf(r.out, "  %-8s %-21s %q heard as %q %s\n", fault, t.source, t.said, t.heard, result)
}

func share(part, whole int) string {
	return fmt.Sprintf("%d/%d (%.1f%%)", part, whole, 100*float64(part)/float64(max(whole, 1)))
}
