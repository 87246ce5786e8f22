package phrase

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestLikeness(t *testing.T) {
	for _, c := range []struct {
		low, high float64
		pairs     string
	}{
		{1, 1, "sign in=Sign-In!|cafe=Café|log in=Login|设置=设置"},
		{0.9, 0.99, "terms and conditions=Terms & Conditions|example dot com=example.com|step two=Step 2|C=C++|cue=Kew"},
		{0.75, 0.95, "prizing=Pricing|setting=Settings|add to card=Add to cart|sent=Send"},
		{0.5, 0.85, "gmail=Inbox (3) - ada@example.com - Gmail|pricing=Plans and pricing|calender=Team Calendar|pricing plans=Plans and pricing"},
		{0, 0, "sign in=Sign up|follow=Unfollow|subscribe=Unsubscribe|page 2=Page 3|plan a=Plan E|next=Text|on=Off|send it to Ada=Send|art=Start|=|delete=Select|the=The end of it"},
	} {
		for pair := range strings.SplitSeq(c.pairs, "|") {
			said, label, _ := strings.Cut(pair, "=")
			if got := Likeness(said, label); got < c.low || got > c.high {
				t.Errorf("Likeness(%q, %q) = %.2f, want %.2f to %.2f", said, label, got, c.low, c.high)
			}
		}
	}
	if Likeness("pricing", "Our pricing") <= Likeness("pricing", "Read about pricing for large teams") {
		t.Error("the label that is more nearly all said does not come first")
	}
}

func TestAnyTextIsSafe(t *testing.T) {
	b := For("", true)
	text := rapid.OneOf(rapid.String(), rapid.StringMatching(`((click|spell|replace|with|literal|comma|press|h|e|1|ͅ|ﾞ|ß)[ .,'-]{0,2}){0,12}`))
	rapid.Check(t, func(t *rapid.T) {
		x, y := text.Draw(t, "x"), text.Draw(t, "y")
		if c, ok := b.Match(x); ok && c.Kind != PressKey && !strings.Contains(x, c.Text) {
			t.Errorf("the free part %q is not in the utterance", c.Text)
		}
		if rest, _ := For("en", true).After(y, x); !strings.Contains(x, rest) {
			t.Errorf("the rest %q is not in the utterance", rest)
		}
		if likeness := Likeness(x, y); !(likeness >= 0 && likeness <= 1) {
			t.Errorf("the likeness is %v", likeness)
		}
		for _, e := range b.Dictate(x, []string{y}) {
			if e.Kind == Insert && e.Text == "" {
				t.Error("an insertion is empty")
			}
		}
	})
}
