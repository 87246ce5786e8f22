package tabs

import (
	"context"

	"github.com/voiceagent/voiceagent/tools"
)

// A Browser is the hands that the tools work with. It reports facts and decides
// nothing. Its errors are sentences for the model, and its methods return
// promptly once their context is done.
//
// A tab id of zero stands for the active tab of the last focused normal window.
type Browser interface {
	// Tab returns the id of the tab that id stands for now.
	Tab(ctx context.Context, id int) (int, error)

	// Snapshot outlines the page in a tab.
	Snapshot(ctx context.Context, tab int) (Page, error)

	// Navigate opens an address in a tab and waits for it to load.
	Navigate(ctx context.Context, tab int, address string) (Page, error)

	// Inspect scrolls to a control and describes it. It fails if the ref is
	// stale, or the control is disabled or covered.
	Inspect(ctx context.Context, tab int, ref string) (Inspection, error)

	// Click clicks the control that was inspected, once. It fails, without
	// clicking, if the control, its form or its page has changed since.
	Click(ctx context.Context, target Target) (Outcome, error)
}

// A Page is an outline of a document. All its text is untrusted.
type Page struct {
	Tab     int    `json:"tab"`
	Title   string `json:"title"`
	URL     string `json:"url"`
	Status  int    `json:"status"`  // of the HTTP response; zero if unknown
	Loading bool   `json:"loading"` // more may yet appear
	Outline string `json:"outline"`
	Omitted int    `json:"omitted"` // how many lines did not fit
	Links   []Link `json:"links"`   // those in Outline
}

// A Link is an address that a page showed.
type Link struct {
	URL    string `json:"url"`
	Name   string `json:"name"`
	Method string `json:"method"` // as in [tools.Click]
}

// An Inspection is what the gate needs to judge a click, and what the browser needs to make it.
type Inspection struct {
	Target Target      `json:"target"`
	Facts  tools.Click `json:"facts"`
}

// A Target is one control as it was at one moment.
type Target struct {
	Tab  int    `json:"tab"`
	Seal string `json:"seal"` // means something only to the document that made it
}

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
