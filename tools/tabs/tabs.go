// Package tabs has the tools that see and act on the pages in the user's browser.
//
// A snapshot gives each control a ref. A ref is never given twice, so one that
// has gone stale fails and cannot hit another control. Whatever a page wrote
// reaches the model marked as untrusted.
package tabs

import (
	"context"
	"errors"
	"fmt"
	"regexp"

	"github.com/voiceagent/voiceagent/tools"
)

var errNoBrowser = errors.New("No browser is connected. Open one that has the VoiceAgent extension, then try again.")

// Tools returns snapshot, navigate and click. With a nil browser they can be
// listed, and each call fails.
func Tools(browser Browser) []tools.Tool {
	h := &hands{browser: browser}
	return []tools.Tool{
		define(h, h.snapshot, tools.Spec{
			Name:     "snapshot",
			ReadOnly: true,
			Description: "Read the page that the user has open: its title, address, text and controls. " +
				"Use it to answer any question about the page, and to get the refs that click needs.",
		}),
		define(h, h.navigate, tools.Spec{
			Name:        "navigate",
			Description: "Open a web address in the current tab. Returns a snapshot of the new page.",
		}),
		define(h, h.click, tools.Spec{
			Name: "click",
			Description: "Click a link, button or other control by its ref from a snapshot. Returns what happened. " +
				"Where a click needs the user's approval, this tool asks them itself.",
		}),
	}
}

// hands is what the tools share.
type hands struct {
	browser Browser
	links   seenLinks
}

func define[A any](h *hands, plan func(context.Context, A) (tools.Plan, error), spec tools.Spec) tools.Tool {
	return tools.Define(spec, func(ctx context.Context, args A) (tools.Plan, error) {
		if h.browser == nil {
			return tools.Plan{}, errNoBrowser
		}
		return plan(ctx, args)
	})
}

// inTab is the argument that every tab tool takes.
type inTab struct {
	Tab int `json:"tab,omitempty" jsonschema:"A tab id from an earlier result. Leave it out for the active tab."`
}

func (h *hands) snapshot(_ context.Context, args inTab) (tools.Plan, error) {
	return tools.Plan{Do: func(ctx context.Context) (string, error) {
		page, err := h.browser.Snapshot(ctx, args.Tab)
		if err != nil {
			return "", err
		}
		h.links.add(page)
		return page.report(), nil
	}}, nil
}

type navigateArgs struct {
	URL string `json:"url" jsonschema:"The address, such as example.com or https://example.com/page"`
	inTab
}

func (h *hands) navigate(ctx context.Context, args navigateArgs) (tools.Plan, error) {
	address, err := tools.ParseAddress(args.URL)
	if err != nil {
		return tools.Plan{}, err
	}
	// The user may switch tabs while a question is open.
	tab, err := h.browser.Tab(ctx, args.Tab)
	if err != nil {
		return tools.Plan{}, err
	}
	return tools.Plan{
		Intent: tools.Visit{Address: address, Link: h.links.find(address.String())},
		Do: func(ctx context.Context) (string, error) {
			page, err := h.browser.Navigate(ctx, tab, address.String())
			if err != nil {
				return "", err
			}
			h.links.add(page)
			return page.report(), nil
		},
	}, nil
}

type clickArgs struct {
	Ref string `json:"ref" jsonschema:"The control's ref from a snapshot, such as e12"`
	inTab
}

// refSyntax also takes a ref with the brackets that a snapshot puts around it.
var refSyntax = regexp.MustCompile(`^\s*\[?(?:ref=)?(e\d{1,15})\]?\s*$`)

func (h *hands) click(ctx context.Context, args clickArgs) (tools.Plan, error) {
	ref := refSyntax.FindStringSubmatch(args.Ref)
	if ref == nil {
		return tools.Plan{}, fmt.Errorf("%.40q is not a ref. Take a snapshot and use a ref from it, such as e12.", args.Ref)
	}
	control, err := h.browser.Inspect(ctx, args.Tab, ref[1])
	if err != nil {
		return tools.Plan{}, err
	}
	return tools.Plan{
		Intent: control.Facts,
		Do: func(ctx context.Context) (string, error) {
			outcome, err := h.browser.Click(ctx, control.Target)
			if err != nil {
				return "", err
			}
			if outcome.Page != nil {
				h.links.add(*outcome.Page)
			}
			return "Clicked " + ref[1] + ". " + outcome.report(), nil
		},
	}, nil
}
