package tabs

import "strings"

// An Outcome is what followed an action.
type Outcome struct {
	Kind OutcomeKind `json:"kind" enum:"unchanged,changed,navigated,opened,dialog,blocked,unreadable"`

	// Page is the new page, or just the lines that appeared on the old one.
	Page *Page `json:"page,omitempty"`

	// Detail depends on Kind.
	Detail string `json:"detail"`
}

// An OutcomeKind sorts outcomes.
type OutcomeKind string

// The kinds of outcome.
const (
	Unchanged  OutcomeKind = "unchanged"  // nothing that an outline shows
	Changed    OutcomeKind = "changed"    // Detail has the lines that went away
	Navigated  OutcomeKind = "navigated"  // the tab shows a new document
	Opened     OutcomeKind = "opened"     // a new tab does
	Dialog     OutcomeKind = "dialog"     // the page waits on a dialog; Detail is its text
	Blocked    OutcomeKind = "blocked"    // the browser stopped a pop-up
	Unreadable OutcomeKind = "unreadable" // Detail says why the result cannot be seen
)

func (o Outcome) report() string {
	var page Page
	if o.Page != nil {
		page = *o.Page
	}
	switch o.Kind {
	case Unchanged:
		return "Nothing visible changed. The page may be slow or may have ignored the click; take a snapshot before trying again."
	case Changed:
		changes := page.heading() + section("New or changed:", page.Outline) + section("Gone:", o.Detail)
		return "The page changed. " + fenced(strings.TrimSuffix(changes, "\n")) + page.capNote()
	case Navigated:
		return "A new page loaded. " + page.report()
	case Opened:
		return "A new tab opened. " + page.report()
	case Dialog:
		return "The page opened a dialog, which only the user can answer. Tell them what it says. " + fenced(o.Detail)
	case Blocked:
		return "The page tried to open a window, and the browser blocked it. Ask the user to click the control themselves."
	default:
		return o.Detail
	}
}

func section(title, lines string) string {
	if lines == "" {
		return ""
	}
	return title + "\n" + lines + "\n"
}
