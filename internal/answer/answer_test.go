package answer_test

import (
	"flag"
	"strings"
	"testing"

	"go.uber.org/goleak"
	"pgregory.net/rapid"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/internal/answer"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line, parsed later, can give another
	goleak.VerifyTestMain(m)
}

func TestThinkingIsHiddenWhereverTheStreamIsCut(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		prose := rapid.SampledFrom([]string{"", "Yes.", " a < b", "<b>é</b>", "<thin", "日本語", "\n", "<"})
		var stream, want string
		for range rapid.IntRange(0, 4).Draw(t, "blocks") {
			said := prose.Draw(t, "said")
			stream, want = stream+said, want+said
			if rapid.Bool().Draw(t, "thinks") {
				stream += "<think>secret" + prose.Draw(t, "thought") + "</think>"
			}
		}
		if rapid.Bool().Draw(t, "ends in thought") {
			stream += "<think>secret</thi"
		}

		var written string
		b := answer.NewBuilder(nil, func(text string) { written += text })
		for rest := []rune(stream); len(rest) > 0; {
			n := rapid.IntRange(1, len(rest)).Draw(t, "piece")
			b.Write(string(rest[:n]))
			rest = rest[n:]
		}
		m, ok := b.Finish()
		if want = strings.TrimLeft(want, " \n"); written != want || m.Text != want || ok != (want != "") {
			t.Fatalf("%q wrote %q and gave %q, %v; want %q", stream, written, m.Text, ok, want)
		}
	})
}

func TestCallIDsAreUniqueAcrossTheConversation(t *testing.T) {
	b := answer.NewBuilder([]engine.Message{{Calls: []engine.Call{{ID: "old"}}}}, nil)
	seen := map[string]bool{"": true, "old": true}
	for _, given := range []string{"new", "new", "old", ""} {
		id := b.AddCall(given, "f", " ")
		if seen[id] {
			t.Errorf("%q became %q, which is taken", given, id)
		}
		seen[id] = true
	}
	if m, _ := b.Finish(); m.Calls[0] != (engine.Call{ID: "new", Name: "f", Arguments: "{}"}) {
		t.Errorf("the first call is %+v", m.Calls[0])
	}
}
