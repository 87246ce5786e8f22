package ollama

import (
	"slices"
	"sort"
	"strings"

	"github.com/voiceagent/voiceagent/engine"
)

const (
	cutMark    = "\n[The rest was cut to fit the model's context.]"
	minResult  = 256                  // bytes of a tool's result that are always kept
	framingLen = 16                   // what a template adds to each message, call and tool
	imageLen   = 1000 * bytesPerToken // models differ widely; the server has the last word
)

// fitted is a request, and how it has been cut.
type fitted struct {
	engine.Request
	dropped, shortened bool
}

// fit cuts a copy of req down to budget bytes, or as near as it can. The
// instructions, the tools and the user's last words are never cut, and no call
// is parted from its result.
func fit(req engine.Request, budget int) fitted {
	f := fitted{Request: req}
	for excess := size(req) - budget; excess > 0 && len(f.Messages) > 0; {
		next := 1 + slices.IndexFunc(f.Messages[1:], func(m engine.Message) bool { return m.Role == engine.RoleUser })
		if next == 0 {
			break
		}
		excess -= size(engine.Request{Messages: f.Messages[:next]})
		f.Messages, f.dropped = f.Messages[next:], true
	}

	// The latest result is the one that the model is about to act on, so the
	// earlier ones give way first.
	whole := size(f.Request)
	for _, upTo := range []int{lastRound(f.Messages), len(f.Messages)} {
		if size(f.Request) <= budget {
			break
		}
		before := f.Request
		spare := sort.Search(whole, func(n int) bool { return size(shorten(before, upTo, minResult+n+1)) > budget })
		f.Request = shorten(before, upTo, minResult+spare)
	}
	f.shortened = size(f.Request) < whole
	return f
}

// lastRound returns the index at which the results of the latest calls begin.
func lastRound(messages []engine.Message) int {
	i := len(messages)
	for i > 0 && messages[i-1].Role == engine.RoleTool {
		i--
	}
	return i
}

// shorten cuts the results among the first upTo messages to limit bytes each, and marks the cut.
func shorten(req engine.Request, upTo, limit int) engine.Request {
	req.Messages = slices.Clone(req.Messages)
	for i, m := range req.Messages[:upTo] {
		if m.Role == engine.RoleTool && len(m.Text) > limit+len(cutMark) {
			req.Messages[i].Text = strings.ToValidUTF8(m.Text[:limit], "") + cutMark
		}
	}
	return req
}

func size(req engine.Request) int {
	n := len(req.Instructions)
	for _, t := range req.Tools {
		n += framingLen + len(t.Name) + len(t.Description) + len(t.Parameters)
	}
	for _, m := range req.Messages {
		n += framingLen + len(m.Text) + len(m.Images)*imageLen
		for _, call := range m.Calls {
			n += framingLen + len(call.Name) + len(call.Arguments)
		}
	}
	return n
}
