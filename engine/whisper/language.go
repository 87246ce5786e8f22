package whisper

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/voiceagent/voiceagent/engine"
)

// languages decides which language token starts a transcript.
type languages struct {
	tokens map[string]int
	likely int
	forced bool
}

// oldCodes are Whisper's names for languages that locales call otherwise.
var oldCodes = map[string]string{"nb": "no", "jv": "jw", "fil": "tl", "iw": "he"}

func newLanguages(tokens map[string]int, forced, likely string) (languages, error) {
	find := func(tag string) int {
		code, _, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(tag), "_", "-"), "-")
		return tokens[cmp.Or(oldCodes[code], code)]
	}
	if forced != "" && find(forced) == 0 {
		return languages{}, &engine.Error{Kind: engine.Refused, Message: fmt.Sprintf(
			"Whisper does not know the language %.40q. Give a code such as en or de, or clear the setting to have it detected.", forced)}
	}
	return languages{tokens, cmp.Or(find(forced), find(likely), tokens["en"]), forced != ""}, nil
}

// choose picks a language from the logits that follow the start token, given
// how many samples were voiced.
func (l languages) choose(logits []float32, voiced int) int {
	if l.forced {
		return l.likely
	}
	best := l.likely
	for _, token := range l.tokens {
		if logits[token] > logits[best] {
			best = token
		}
	}
	if logits[best]-logits[l.likely] < headStart(voiced) {
		return l.likely
	}
	return best
}

// headStart is the lead, in log odds, that another language needs. A word or
// two say little about a language, however sure the model sounds.
func headStart(voiced int) float32 {
	switch {
	case voiced < second/2:
		return 7
	case voiced < second*3/2:
		return 3
	default:
		return 1
	}
}

// code returns the code of a language's token.
func (l languages) code(token int) string {
	for code, t := range l.tokens {
		if t == token {
			return code
		}
	}
	return ""
}
