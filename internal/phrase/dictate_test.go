package phrase

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func showEdits(edits []Edit) string {
	var b strings.Builder
	for _, e := range edits {
		b.WriteString([...]string{Insert: e.Text, Scratch: "<scratch>", Replace: "<" + e.Text + "→" + e.With + ">", Finish: "<finish>"}[e.Kind])
	}
	return b.String()
}

// wantDictation takes utterances and what they type, where "" stands for the utterance itself.
func wantDictation(t *testing.T, b *Book, vocabulary []string, cases map[string]string) {
	t.Helper()
	for said, want := range cases {
		if want == "" {
			want = said
		}
		if got := showEdits(b.Dictate(said, vocabulary)); got != want {
			t.Errorf("Dictate(%q) = %q, want %q", said, got, want)
		}
	}
}

func TestDictatePunctuates(t *testing.T) {
	wantDictation(t, For("en", true), nil, map[string]string{
		"Hello, comma, world. Period.":                       "Hello, world.",
		"hello comma world period how are you question mark": "hello, world. How are you?",
		"Thanks. Comma. And goodbye!":                        "Thanks, and goodbye!",
		"Dear Ada, new line. Thanks for writing.":            "Dear Ada,\nThanks for writing.",
		"The end period new paragraph next":                  "The end.\n\nNext",
		"New line.":                                          "\n",
		"Comma.":                                             ",",
		"He said, open quote, no, close quote.":              `He said "no"`,
		"See open paren below close paren for more":          "See (below) for more",
		"well hyphen known":                                  "well-known",
		"I like that. Period.":                               "I like that.",
		"Type literal comma here":                            "Type comma here",
		"Literal stop dictation":                             "stop dictation",
		"Literal scratch that":                               "scratch that",
		"A long period of time":                              "",
		"The trial period is over.":                          "",
		"We sell a new line of shoes.":                       "",
		"Put a comma there.":                                 "",
		"The literal meaning, a dash of salt.":               "",
		"It costs $5.50 (or 10%), at example.com/a_b.":       "",
		"Scroll down.":                                       "",
		"Stop.":                                              "",
		"That is a fair point, Ada.":                         "",
		"你好，世界。":                                             "",
	})
	wantDictation(t, For("es", false), nil, map[string]string{"Hola coma mundo punto y coma adiós punto": "Hola, mundo; adiós.", "Es mi punto de vista.": ""})
	wantDictation(t, For("de", false), nil, map[string]string{"Hallo Komma Welt Punkt. Diktat beenden.": "Hallo, Welt.<finish>", "Das ist der Punkt.": ""})
	wantDictation(t, For("fr", false), nil, map[string]string{"Ça va point d'interrogation à la ligne oui": "Ça va ?\nOui", "Remplace chat par chien.": "<chat→chien>"})
	wantDictation(t, For("", true), nil, map[string]string{"Ich bin nicht da Komma aber bald": "Ich bin nicht da, aber bald", "Fin de la dictée.": "<finish>"})
}

func TestDictateEdits(t *testing.T) {
	wantDictation(t, For("en", true), nil, map[string]string{
		"Scratch that.":                        "<scratch>",
		"Scratched that!":                      "<scratch>",
		"Scratch that, scratch that.":          "<scratch><scratch>",
		"See you Monday, scratch that, Friday": "See you Monday<scratch>Friday",
		"Replace Monday with next Friday.":     "<Monday→next Friday>",
		"Replace C with C++.":                  "<C→C++>",
		"Stop dictation.":                      "<finish>",
		"Stop dictation, please.":              "<finish>",
		"Stop dictations.":                     "<finish>",
		"See you soon. Stop dictation.":        "See you soon.<finish>",
		"Bye. Stop dictation.":                 "Bye.<finish>",
		"see you soon stop dictation":          "see you soon<finish>",
		"Thank you. Stop dictation.":           "Thank you.<finish>",
		"Yes, stop dictation.":                 "Yes<finish>",
		"Don't scratch that.":                  "",
		"Scratch that itch.":                   "",
		"No, delete that.":                     "",
		"I do not know how to stop dictation.": "",
		"We should replace oil with wind.":     "",
		"Replace the filter.":                  "",
		"Start dictation.":                     "",
	})
}

func TestDictateSpells(t *testing.T) {
	wantDictation(t, For("en", false), nil, map[string]string{
		"Spell C-A-T.":                         "cat",
		"Spell, capital J, O, N.":              "Jon",
		"spell CAT":                            "cat",
		"Spell alpha bravo 4 two dot x-ray.":   "ab42.x",
		"My name is spell capital A D A, okay": "My name is Ada, okay",
		"Spell check is broken.":               "",
		"How do you spell USA?":                "",
		"Please spell a word.":                 "",
	})
}

func TestDictateUsesTheVocabulary(t *testing.T) {
	wantDictation(t, For("en", false), []string{"Kubernetes", "VoiceAgent", "Kathryn", "iPhone", "IT", "C++", "Anne", " "}, map[string]string{
		"We run cooper netties here.":      "We run Kubernetes here.",
		"Try a voice agent, Catherine.":    "Try a VoiceAgent, Kathryn.",
		"period iphone":                    ". iPhone",
		"Kubernetes's logo":                "",
		"It is an apple, and vitamin C.":   "",
		"The voice, agent of change, won.": "",
		"Two iPhones":                      "",
	})
}

func TestDictateKeepsOrdinaryText(t *testing.T) {
	b := For("en", true)
	token := rapid.SampledFrom(strings.Fields(`the cat Ada isn't naïve 3.5 $5 (so) "well" go. back, stop! why? a/b – новый 🙂 e.g. with that new`))
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(token, 1, 12).Draw(t, "tokens"), " ")
		if got := showEdits(b.Dictate(text, nil)); got != text {
			t.Fatalf("%q became %q", text, got)
		}
	})
}
