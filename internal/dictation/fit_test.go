package dictation

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestWordsFitTheirPlace(t *testing.T) {
	// | is the caret, and ^ a caret after a full stop that the transcriber put there.
	for _, c := range []struct{ language, kind, field, words, want string }{
		{"en", "prose", "|", "hello there.", "Hello there."},
		{"en", "prose", "|", "iPhone sales rose.", "iPhone sales rose."},
		{"en", "prose", "Done.|", "Next one.", "Done. Next one."},
		{"en", "prose", "Done. |Bye.", "Next one.", "Done. Next one. Bye."},
		{"en", "prose", "We ate|.", "Very well.", "We ate very well."},
		{"en", "prose", "So|", "I'm off.", "So I'm off."},
		{"en", "prose", "We saw|", "New York.", "We saw New York."},
		{"en", "prose", "We met in|", "Paris.", "We met in Paris."},
		{"en", "prose", "I like Ada. Ask|", "Ada.", "I like Ada. Ask Ada."},
		{"en", "prose", "Ask Dr.|", "Smith.", "Ask Dr. Smith."},
		{"en", "prose", "Use the|", "API.", "Use the API."},
		{"en", "prose", "|", "Well, I thought...", "Well, I thought"},
		{"en", "prose", "It rained.^", "but not for long.", "It rained but not for long."},
		{"en", "prose", "It rained.|", "But not for long.", "It rained. But not for long."},
		{"en", "prose", "It rained.^", "?", "It rained?"},
		{"en", "prose", "It rained.^", "Which day was it?", "It rained. Which day was it?"},
		{"en", "prose", "One |", ", two", "One, two"},
		{"en", "prose", "A (|)", "Small one.", "A (small one)"},
		{"en", "prose", `He said "|`, "yes", `He said "yes`},
		{"en", "line", "|", "Meet at 5 p.m.", "Meet at 5 p.m."},
		{"en", "line", "|", "Is it open?", "Is it open?"},
		{"en", "blind", "|", "git status\n", "git status "},
		{"de", "prose", "Ich sehe den|", "Hund.", "Ich sehe den Hund."},
		{"de", "prose", "Ich komme.^", "Und du auch.", "Ich komme und du auch."},
		{"fr", "prose", "Tu viens.^", "?", "Tu viens ?"},
		{"es", "prose", "Hola.|", "¿qué tal?", "Hola. ¿Qué tal?"},
		{"en", "prose", "こんにちは。|", "元気です。", "こんにちは。元気です。"},
	} {
		caret := strings.IndexAny(c.field, "|^")
		at := place{c.kind, c.field[:caret], c.field[caret+1:], c.field[caret] == '^'}
		fit := fitter{language: c.language}.fit(at, c.words, true)
		before := textOf(at.before)
		if got := before[:len(before)-fit.takesBack].String() + fit.text + at.after; got != c.want {
			t.Errorf("%q in %q gave %q, want %q", c.words, c.field, got, c.want)
		}
	}
}

func TestAFullStopThatWasAskedForStays(t *testing.T) {
	if fit := (fitter{}).fit(place{kind: "line"}, "The end.", false); fit.text != "The end." || fit.softStop {
		t.Errorf("got %+v", fit)
	}
}

// Dictation writes lower case and the user capitals, so it is plain whose text an undo removes.
func TestScratchingNeverRemovesWhatTheUserTyped(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	undone := 0
	for range 2000 {
		var h history
		var field text
		splice := func(c change) { field = slices.Concat(field[:c.start], textOf(c.text), field[c.end:]) }
		somewhere := func(first rune) change {
			at := random.IntN(len(field) + 1)
			return change{span: span{at, at}, text: strings.Repeat(string(first+random.Int32N(3)), 1+random.IntN(3))}
		}
		capitals := func() string {
			return strings.Map(func(r rune) rune { return map[bool]rune{true: r, false: -1}[r < 'a'] }, field.String())
		}
		for range 12 {
			h.see("field", field)
			switch random.IntN(3) {
			case 0:
				splice(somewhere('A'))
			case 1:
				c := somewhere('a')
				splice(c)
				if err := h.record(c, field); err != nil {
					t.Fatal(err)
				}
			default:
				c, err := h.undo()
				if err != nil {
					continue
				}
				theirs := capitals()
				splice(c)
				if err := h.undone(field); err != nil || capitals() != theirs {
					t.Fatalf("undoing left %q of the user's %q (%v)", field, theirs, err)
				}
				undone++
			}
		}
	}
	if undone < 1000 {
		t.Errorf("only %d steps could be undone", undone)
	}
}
