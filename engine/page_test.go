package engine_test

import (
	"context"
	"testing"

	"github.com/voiceagent/voiceagent/engine"
)

type readingToolbox struct{ toolboxFunc }

func (readingToolbox) PageText(context.Context, int) string { return "the text" }

func TestAPageIsNotTheUsersWordsAndCanBeReadAsText(t *testing.T) {
	var words, text string
	loop := engine.Loop{
		Toolbox: readingToolbox{func(_ context.Context, userWords string) (string, error) {
			words = userWords
			return "", nil
		}},
		Reasoner: reasonerFunc(func(ctx context.Context, req engine.Request, write func(string)) (engine.Reply, error) {
			if req.Messages[0].PageText != nil {
				t.Error("a turn without a page can read one")
			}
			text = req.Messages[1].PageText(ctx, 100)
			return worker(1).Reason(ctx, req, write)
		}),
	}
	history := []engine.Message{{Role: engine.RoleUser, Text: "Hello."}, {Role: engine.RoleUser, Text: "Go on.", Page: "Open elsewhere.test"}}
	if err := loop.Run(t.Context(), history, new(recorder)); err != nil || words != "Hello.\nGo on." || text != "the text" || history[1].PageText != nil {
		t.Errorf("got the words %q and the text %q, %v", words, text, err)
	}
}
