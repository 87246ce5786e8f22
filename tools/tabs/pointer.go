package tabs

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/voiceagent/voiceagent/tools"
)

type clickArgs struct {
	Ref     string   `json:"ref"`
	Double  bool     `json:"double,omitempty"`
	Right   bool     `json:"right,omitempty"`
	X       *float64 `json:"x,omitempty" jsonschema:"Pixels from the element's left"`
	Y       *float64 `json:"y,omitempty"`
	Trusted bool     `json:"trusted,omitempty" jsonschema:"Real input, if a try changed nothing"`
	inTab
}

func (h *Hands) planClick(ctx context.Context, args clickArgs, how reporting) (tools.Plan, error) {
	return h.planAction(ctx, Action{
		Kind: "click", Tab: args.Tab, Ref: args.Ref, X: args.X, Y: args.Y,
		Double: args.Double, Right: args.Right, Trusted: args.Trusted,
	}, "Clicked.", how)
}

type hoverArgs struct {
	Ref string `json:"ref"`
	inTab
}

func (h *Hands) planHover(ctx context.Context, args hoverArgs, how reporting) (tools.Plan, error) {
	return h.planAction(ctx, Action{Kind: "hover", Tab: args.Tab, Ref: args.Ref}, "Hovering.", how)
}

type dragArgs struct {
	Ref     string   `json:"ref"`
	To      string   `json:"to,omitempty"`
	DX      float64  `json:"dx,omitempty"`
	DY      float64  `json:"dy,omitempty"`
	X       *float64 `json:"x,omitempty" jsonschema:"Where in ref to start"`
	Y       *float64 `json:"y,omitempty"`
	Trusted bool     `json:"trusted,omitempty"`
	inTab
}

func (h *Hands) planDrag(ctx context.Context, args dragArgs, how reporting) (_ tools.Plan, err error) {
	if args.To != "" {
		if args.To, err = parseRef(args.To); err != nil {
			return tools.Plan{}, err
		}
	} else if args.DX == 0 && args.DY == 0 {
		return tools.Plan{}, errors.New("Say where to drag: to a ref, or by dx and dy pixels.")
	}
	return h.planAction(ctx, Action{
		Kind: "drag", Tab: args.Tab, Ref: args.Ref, X: args.X, Y: args.Y,
		To: args.To, DX: args.DX, DY: args.DY, Trusted: args.Trusted,
	}, "Dragged.", how)
}

var scrollDirections = []string{"up", "down", "left", "right", "top", "bottom"}

type scrollArgs struct {
	Direction string  `json:"direction" jsonschema:"up, down, left, right, top or bottom"`
	Ref       string  `json:"ref,omitempty"`
	Amount    float64 `json:"amount,omitempty" jsonschema:"Pixels"`
	inTab
}

func (h *Hands) planScroll(ctx context.Context, args scrollArgs, how reporting) (tools.Plan, error) {
	direction := strings.ToLower(strings.TrimSpace(args.Direction))
	if !slices.Contains(scrollDirections, direction) {
		return tools.Plan{}, fmt.Errorf("%.40q is not a direction. Use one of: %s.", args.Direction, strings.Join(scrollDirections, ", "))
	}
	if args.Amount < 0 {
		return tools.Plan{}, errors.New("The amount is a number of pixels, and cannot be negative. Use the opposite direction.")
	}
	return h.planAction(ctx, Action{Kind: "scroll", Tab: args.Tab, Ref: args.Ref, Direction: direction, Amount: args.Amount}, "Scrolled.", how)
}
