package voice

import (
	"slices"
	"strings"
	"time"

	"github.com/voiceagent/voiceagent/internal/prose"
)

// unfinishedWait is the silence that ends a turn in mid-sentence.
const unfinishedWait = 2 * time.Second

// Words that leave a sentence hanging, in English, Spanish, German and French.
// Transcribers end nearly anything with a full stop, so that says little.
var (
	neverLast = strings.Fields(`the an my your our their and but or because if whether than um uh er erm
		el los las una mi y pero porque und aber oder weil dass einen einem äh ähm les une et mais parce euh`)

	// These can end a question: "What is it for?"
	seldomLast = strings.Fields(`a to of for with from about at into between is are was were when which whose very i im id
		de con para por en que del al mit für von zum zur der die dem den ich avec pour dans du des au je`)
)

// silenceAfter returns the silence that ends a turn with these words, given the usual one.
func silenceAfter(text string, usual time.Duration) time.Duration {
	words := prose.Words(text)
	if len(words) == 0 {
		return usual
	}
	last := words[len(words)-1]
	endsWith := func(marks ...string) bool {
		return slices.ContainsFunc(marks, func(mark string) bool { return strings.HasSuffix(text, mark) })
	}
	switch {
	case slices.Contains(neverLast, last), endsWith(",", "...", "…", "-", "—", "、", "，"):
		return max(usual, unfinishedWait)
	case endsWith("?", "？"):
		return usual * 2 / 3
	case slices.Contains(seldomLast, last):
		return max(usual, unfinishedWait)
	default:
		return usual
	}
}
