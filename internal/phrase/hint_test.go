package phrase

import (
	"slices"
	"strings"
	"testing"
)

func TestATranscriberMayNotLeanTowardWhatActs(t *testing.T) {
	h := For("en", true).Hints([]string{"YouTube"})
	for want, texts := range map[bool]string{
		true:  "Scroll down.|Undo that|Press Escape.|Open YouTube.",
		false: "Click Send.|Seven.|Paste.|Press Enter.|Press space.|Press control A|Escape.|Open settings.|Search for cats.|Scroll dawn.|Hello.",
	} {
		for text := range strings.SplitSeq(texts, "|") {
			if _, harmless := h.Judge(text); harmless != want {
				t.Errorf("%q: harmless is %t", text, harmless)
			}
		}
	}
}

func TestGuessesSoundLikeWhatWasHeard(t *testing.T) {
	h := For("en", true).Hints([]string{"YouTube", "Amazon"})
	for heard, want := range map[string]string{
		"We do.": "Redo.", "with French": "Refresh.", "Okay, swirl to the top, please.": "Okay scroll to the top please.",
		"Take me to Amerson.": "Take me to Amazon.", "press T.": "Press tab.",
		"Scroll down.": "", "Click Amerson.": "", "Open Amazon.": "", "What is the capital of Peru?": "", "": "", strings.Repeat("up ", 99) + "x": "",
	} {
		if got := h.Guesses(heard); want == "" && got != nil || want != "" && !slices.Contains(got, want) {
			t.Errorf("Guesses(%q) = %q, want %q among them", heard, got, want)
		}
	}
	for _, heard := range []string{"Taste.", "Quick Amazon.", "the center", "Prespace"} {
		for _, guess := range h.Guesses(heard) {
			if c, _ := h.book.Match(guess); c.Kind == Paste || c.Kind == Click || c.Text == "Enter" || c.Text == "Space" {
				t.Errorf("%q is a guess for %q", guess, heard)
			}
		}
	}
}

func TestInDictationOnlyItsOwnCommandsAreGuessed(t *testing.T) {
	h := For("en", true).DictationHints()
	for heard, want := range map[string]string{
		"Scratched at.": "Scratch that.", "Stop the station": "Stop dictation.", "Scratch that.": "", "Scroll dawn.": "", "Dear Ada, thank you.": "",
	} {
		if got := h.Guesses(heard); want == "" && got != nil || want != "" && !slices.Contains(got, want) {
			t.Errorf("Guesses(%q) = %q, want %q among them", heard, got, want)
		}
	}
}
