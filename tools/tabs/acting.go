package tabs

import (
	"context"

	"github.com/voiceagent/voiceagent/tools"
)

// An Actor acts on pages.
type Actor interface {
	// Inspect scrolls to a control and describes it. It fails if the ref is
	// stale, or the control is disabled or covered.
	Inspect(ctx context.Context, tab int, ref string) (Inspection, error)

	// Click clicks the control that was inspected, once. It fails, without
	// clicking, if the control, its form or its page has changed since.
	Click(ctx context.Context, target Target) (Outcome, error)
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

func (h *Hands) actingTools() []tools.Tool {
	return []tools.Tool{
		define(h, h.click, tools.Spec{
			Name: "click",
			Description: "Click a link, button or other control by its ref from a snapshot. Returns what happened. " +
				"Where a click needs the user's approval, this tool asks them itself.",
		}),
	}
}

type clickArgs struct {
	Ref string `json:"ref" jsonschema:"The control's ref from a snapshot, such as e12"`
	inTab
}

func (h *Hands) click(ctx context.Context, args clickArgs) (tools.Plan, error) {
	ref, err := parseRef(args.Ref)
	if err != nil {
		return tools.Plan{}, err
	}
	tab, err := h.place(ctx, args.Tab)
	if err != nil {
		return tools.Plan{}, err
	}
	control, err := h.browser.Inspect(ctx, tab.ID, ref)
	if err != nil {
		return tools.Plan{}, err
	}
	return tools.Plan{
		Intent: control.Facts,
		Page:   tab.URL,
		Show:   h.pointAt(tab.ID, ref),
		Do: func(ctx context.Context) (string, error) {
			outcome, err := h.browser.Click(ctx, control.Target)
			if err != nil {
				return "", err
			}
			if outcome.Page != nil {
				h.links.add(*outcome.Page)
			}
			return "Clicked " + ref + ". " + outcome.report(), nil
		},
	}, nil
}
