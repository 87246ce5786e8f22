package tabs

import (
	"context"

	"github.com/voiceagent/voiceagent/tools"
)

// A Navigator moves between pages and tabs.
type Navigator interface {
	// Tab describes a tab. Zero stands for the active one of the last focused normal window.
	Tab(ctx context.Context, id int) (Tab, error)

	// Navigate opens an address in a tab and waits for it to load.
	Navigate(ctx context.Context, tab int, address string) (Page, error)
}

// A Tab is one of the browser's tabs.
type Tab struct {
	ID  int    `json:"id"`
	URL string `json:"url"`
}

func (h *Hands) windowTools() []tools.Tool {
	return []tools.Tool{
		define(h, h.navigate, tools.Spec{
			Name:        "navigate",
			Description: "Open a web address in the current tab. Returns a snapshot of the new page.",
		}),
	}
}

type navigateArgs struct {
	URL string `json:"url" jsonschema:"The address, such as example.com or https://example.com/page"`
	inTab
}

func (h *Hands) navigate(ctx context.Context, args navigateArgs) (tools.Plan, error) {
	address, err := tools.ParseAddress(args.URL)
	if err != nil {
		return tools.Plan{}, err
	}
	// The user may switch tabs while a question is open.
	tab, err := h.place(ctx, args.Tab)
	if err != nil {
		return tools.Plan{}, err
	}
	return tools.Plan{
		Intent: tools.Visit{Address: address, Link: h.links.find(address.String())},
		Do: func(ctx context.Context) (string, error) {
			page, err := h.browser.Navigate(ctx, tab.ID, address.String())
			if err != nil {
				return "", err
			}
			return h.show(ctx, page), nil
		},
	}, nil
}
