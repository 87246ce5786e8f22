package tabs

import (
	"context"
	"time"

	"github.com/voiceagent/voiceagent/tools"
)

// A Seer reads pages.
type Seer interface {
	// Snapshot outlines the page in a tab.
	Snapshot(ctx context.Context, tab int) (Page, error)

	// Select returns the first shown elements that match a CSS selector, in the
	// page, its shadow roots and those of its frames that the call may read.
	Select(ctx context.Context, tab int, selector string, limit int) ([]Match, error)

	// Wait reports whether, within the timeout, the page came to show both the
	// text and the selector, or with gone neither. An empty one does not count.
	Wait(ctx context.Context, tab int, text, selector string, gone bool, timeout time.Duration) (bool, error)
}

// A Match is an element that a selector found.
type Match struct {
	Ref  string `json:"ref"`
	Text string `json:"text"` // what it shows or holds, but never a secret
	URL  string `json:"url"`  // of its page or frame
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

func (h *Hands) seeingTools() []tools.Tool {
	return []tools.Tool{
		define(h, h.snapshot, tools.Spec{
			Name:     "snapshot",
			ReadOnly: true,
			Description: "Read the page that the user has open: its title, address, text and controls. " +
				"Use it to answer any question about the page, and to get the refs that click needs.",
		}),
	}
}

func (h *Hands) snapshot(ctx context.Context, args inTab) (tools.Plan, error) {
	tab, err := h.place(ctx, args.Tab)
	return tools.Plan{Page: tab.URL, Do: func(ctx context.Context) (string, error) {
		page, err := h.browser.Snapshot(ctx, tab.ID)
		if err != nil {
			return "", err
		}
		return h.show(ctx, page), nil
	}}, err
}

// show reports a page to the model, unless its site is blocked, and remembers its links.
func (h *Hands) show(ctx context.Context, page Page) string {
	if err := tools.In(ctx).MayRead(page.URL); err != nil {
		return err.Error()
	}
	h.links.add(page)
	return page.report()
}
