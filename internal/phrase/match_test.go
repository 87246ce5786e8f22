package phrase

import (
	"os"
	"strconv"
	"strings"
	"testing"
)

// describe writes a match as the tests' tables do: its kind, then any text or number.
func describe(c Command, ok bool) string {
	switch {
	case !ok:
		return ""
	case c.Kind == Pick:
		return "pick " + strconv.Itoa(c.Number)
	}
	return strings.TrimSpace(string(c.Kind) + " " + c.Text)
}

// wantMatches takes, for each result, utterances parted by "|".
func wantMatches(t *testing.T, b *Book, exact bool, cases map[string]string) {
	t.Helper()
	for want, utterances := range cases {
		for u := range strings.SplitSeq(utterances, "|") {
			c, ok := b.Match(u)
			if got := describe(c, ok); got != want || ok && c.Exact != exact {
				t.Errorf("Match(%q) = %q, exact %t; want %q, exact %t", u, got, c.Exact, want, exact)
			}
		}
	}
}

func TestMatchTakesNaturalPhrasings(t *testing.T) {
	wantMatches(t, For("en", true), true, map[string]string{
		"scroll_down":              "Scroll down.|go down a bit|page down|Okay, could you please scroll down a little, thanks!|SCROLLDOWN|Scroll down. Scroll down.",
		"scroll_top":               "return to top|take me to the top|go to the top of the page|Back to top",
		"back":                     "go back|Back.|go to the previous page",
		"reload":                   "refresh|Re-load the page",
		"new_tab":                  "open a new tab",
		"next_tab":                 "tab next|switch to the next tab|just move over to the, um, next tab",
		"close_tab":                "tab close|close this|Close the tab, please.",
		"switch_tab Gmail":         "switch to the Gmail tab|Switch to Gmail.|go to my Gmail tab please",
		"switch_tab news":          "open the news tab",
		"open example.com":         "Open example.com.|go to example.com, thanks",
		"open example dot com":     "open example dot com",
		"open shop":                "go to the shop",
		"open_bookmark Recipes":    "open my Recipes bookmark",
		"search cats":              "google cats|look up cats|Search the web for cats.|search for cats online|Search for \"cats\".",
		"search C++":               "Search for C++.",
		"search salt and pepper":   "search for salt and pepper",
		"search how to say thanks": "search for how to say thanks",
		"find refund":              "find refund|search this page for refund|search for refund on this page",
		"zoom_in":                  "zoom|make it bigger|zoom in a bit",
		"zoom_reset":               "Zoom to 100%.",
		"click Pricing":            "select Pricing|click Pricing|Click on the Pricing link.|Click, Pricing.",
		"click Buy now":            "click Buy now",
		"click OK":                 "click OK",
		"click Save and close":     "click Save and close",
		"click back":               "click back",
		"press_key Enter":          "press the enter button|hit enter|press the return key|Enter.",
		"press_key Control+a":      "press control a|Press Ctrl+A.",
		"press_key Shift+Tab":      "press shift tab",
		"press_key ArrowDown":      "press the down arrow|arrow down",
		"repeat":                   "say that again|Sorry, what did you say?",
		"read_page":                "read this page|read the whole thing",
		"read_this":                "read this|read it to me",
		"slower":                   "slow down",
		"stop":                     "Stop, stop, stop!|no, stop",
		"sleep":                    "go to sleep",
		"pick 0":                   "zero|0|number zero",
		"pick 7":                   "Seven.|click 7|number seven, please",
		"pick 11":                  "one one|eleven",
		"pick 123":                 "123|one two three|1, 2, 3|one twenty-three|a hundred and twenty three|one hundred twenty three",
	})
}

func TestMatchForgivesNearMisses(t *testing.T) {
	wantMatches(t, For("en", true), false, map[string]string{
		"close_tab":     "close this tap|clothes tab",
		"zoom_in":       "sum in",
		"stop":          "stump",
		"scroll_down":   "scroll dawn|Scrawl down.",
		"new_tab":       "open a new tap|knew tab",
		"next_tab":      "Nextab|switch to the next tap",
		"pause":         "paws",
		"click Pricing": "clique Pricing",
		"pick 0":        "oh",
		"pick 1":        "won",
		"pick 2":        "to|number too",
		"pick 4":        "For.",
		"pick 8":        "ate",
		"pick 105":      "one oh five",
	})
}

func TestAModifierAloneIsNoChord(t *testing.T) {
	for _, said := range []string{"Press Ctrl", "press control", "press shift, please", "hit alt", "press command", "press control shift"} {
		if c, _ := For("en", true).Match(said); c.Kind == PressKey {
			t.Errorf("%q presses %s", said, c.Text)
		}
	}
}

func TestMatchLeavesTheRestToTheModel(t *testing.T) {
	wantMatches(t, For("en", true), false, map[string]string{"": strings.Join([]string{
		"Scroll down until you see the price|search for flights and book the cheapest|click Send and then close the tab",
		"search my inbox for invoices|search Amazon for socks|look up my order|look it up|google it|Google is a big company|search the web|search for",
		"Open Gmail. Read the first mail.|find me a hotel|find out who wrote this|open it in a new tab",
		"yes|no|thanks|okay|Thank you.|please|hello|you|Bye.|so|yeah|no thanks|right|sure|good|well|hmm||...",
		"What is this page about?|How do I close this tab?|don't close this tab|do not stop|what's next|who is that|go ahead",
		"coffee|black|shop|step|taste|I'm back|quick question|fine by me|good morning|that's all|so on|not now|go home|come on|sounds good",
		"clone this tab|choose this tab|close this app|close the map|close the top|close the ad|close all tabs|close that|chose this|presenter|center|hit winter",
		"unselect all|tab two|tab over|go to the second tab|search for a cheaper one|search for more|1000|1.5|3:30|$5|50%|2 + 2|one two three four|twenty twenty",
		"search for " + strings.Repeat("very ", 60) + "long things",
	}, "|")})
}

func BenchmarkMatch(b *testing.B) {
	book := For("en", true)
	for name, utterance := range map[string]string{
		"short":    "Scroll dawn.",
		"question": "What does this page say about the price of the larger plan?",
		"free":     "Okay, could you please search for the tallest building in the world made of wood or bamboo in the last ten years",
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				book.Match(utterance)
			}
		})
	}
}

func TestMatchLeavesEverydayTalkAlone(t *testing.T) {
	talk, err := os.ReadFile("testdata/not_commands.txt")
	if err != nil {
		t.Fatal(err)
	}
	wantMatches(t, For("en", true), false, map[string]string{"": strings.ReplaceAll(string(talk), "\n", "|")})
}
