package prompt

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/voiceagent/voiceagent/engine"
)

func TestFitCutsWholeTurnsThenResults(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := func() string { return strings.Repeat("é語", rapid.IntRange(1, 400).Draw(t, "length")) }
		req := engine.Request{Instructions: text()}
		lastTurn := 0
		for range rapid.IntRange(1, 4).Draw(t, "turns") {
			lastTurn = len(req.Messages)
			req.Messages = append(req.Messages, engine.Message{Role: engine.RoleUser, Text: text()})
			for range rapid.IntRange(0, 3).Draw(t, "rounds") {
				req.Messages = append(req.Messages,
					engine.Message{Role: engine.RoleAssistant, Calls: []engine.Call{{Name: "f"}}},
					engine.Message{Role: engine.RoleTool, Text: text()})
			}
		}
		whole, budget := size(req), rapid.IntRange(0, 20000).Draw(t, "budget")

		got := fit(req, budget)
		start := len(req.Messages) - len(got.Messages)
		switch {
		case size(req) != whole:
			t.Fatal("the request was modified")
		case whole <= budget && size(got.Request) != whole:
			t.Fatal("a request that fits was cut")
		case start > lastTurn || got.Messages[0].Role != engine.RoleUser || got.dropped != (start > 0):
			t.Fatalf("%d messages were dropped, and the last turn starts at %d", start, lastTurn)
		case got.shortened && start != lastTurn:
			t.Fatal("a result was shortened while an old turn remained")
		case size(got.Request) > budget && size(got.Request) > size(fit(req, 0).Request):
			t.Fatal("it is over the budget, yet more could be cut")
		}
		for i, m := range got.Messages {
			was := req.Messages[start+i]
			kept, marked := strings.CutSuffix(m.Text, CutMark)
			fairCut := marked && got.shortened && m.Role == engine.RoleTool && utf8.ValidString(kept) && strings.HasPrefix(was.Text, kept)
			if m.Text != was.Text && !fairCut || !slices.Equal(m.Calls, was.Calls) {
				t.Fatalf("message %d became %q", start+i, m.Text)
			}
		}
	})
}
