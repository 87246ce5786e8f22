package whisper

import (
	"context"
	"slices"
	"strings"

	"github.com/voiceagent/voiceagent/engine"
)

const (
	commandLeads = 14 // decoder runs in the search for a command

	// The probability that a command needs, to replace what was taken for noise,
	// or words that share at least half its letters, or others. It must also be
	// likelier than those words, or else "pay now" would be "play now".
	commandOverNoise  = 0.5
	commandOverAlike  = 0.1
	commandOverUnlike = 0.4
	maxChanged        = 0.5

	// Other talk is seldom spelled like a command of several words, so that needs
	// less. So does one that replaces words of which the decoder was unsure.
	longCommand       = 3 // words
	longOverAlike     = 0.03
	unsureWords       = 0.4
	commandOverUnsure = 0.05
	nearOwn           = 0.1
)

// commandOrSame is the goal of a search among all words for a harmless command,
// and for the words that were heard at first, which it must beat.
type commandOrSame struct {
	engine.Commands
	heard   string
	spelled map[string]string // the likeliest spelling of each
}

func (commandOrSame) leadsOn(string) bool { return true }

func (c commandOrSame) find(text string) string {
	key := string(letters(text))
	if _, harmless := c.Judge(text); harmless && c.spelled[key] == "" {
		c.spelled[key] = text
	}
	if c.spelled[key] == "" && key == string(letters(c.heard)) {
		return c.heard
	}
	return c.spelled[key]
}

// reconsider listens again to words that may be a misheard command, as if the
// commands that sound most like them had just been said. It returns the command
// that was said, or "". Nothing has been fed to p.
func (p *pass) reconsider(ctx context.Context, commands engine.Commands, h hearing) (string, error) {
	if h.speech && isSentence(h.text) {
		return "", nil
	}
	guesses := commands.Guesses(h.text)
	meaningful, _ := commands.Judge(h.text)
	if h.speech && len(guesses) == 0 && (meaningful || commands.Sample() == "") {
		return "", nil
	}
	slices.Reverse(guesses) // the last words of a prompt count most
	prompt := slices.Concat(p.model.prompt(commands.Sample()), p.model.tokens(strings.Join(append([]string{""}, guesses...), " ")),
		[]int{tokenStart, h.language, tokenTranscribe, tokenNoTimes})
	odds, err := p.odds(ctx, prompt, commandOrSame{commands, h.text, map[string]string{}}, commandLeads)
	for _, command := range ranked(odds) {
		if h.speech && meaningful && odds[command] < max(commandOverUnlike, odds[h.text]) { // "go to the shop" is not "go to the top"
			break
		}
		if _, harmless := commands.Judge(command); harmless && h.givesWayTo(command, odds[command], odds[h.text]) {
			return command, err
		}
	}
	return "", err
}

// givesWayTo weighs the probability of a command against that of h's own words after the same prompt.
func (h hearing) givesWayTo(command string, probability, own float64) bool {
	heard, meant := letters(h.text), letters(command)
	switch {
	case !h.speech:
		return probability >= commandOverNoise
	case float64(distance(heard, meant)) > maxChanged*float64(max(len(heard), len(meant))):
		return probability >= max(commandOverUnlike, own)
	case len(strings.Fields(command)) >= longCommand:
		return probability >= max(longOverAlike, nearOwn*own)
	case h.probability < unsureWords:
		return probability >= max(commandOverUnsure, nearOwn*own)
	default:
		return probability >= max(commandOverAlike, own)
	}
}

// isSentence spares a question the time that listening again takes.
func isSentence(text string) bool {
	words := len(strings.Fields(text))
	return words > 7 || words > 3 && strings.HasSuffix(text, "?")
}

// prompt returns the tokens that make text what was said before. It remembers the last, which seldom changes.
func (m *model) prompt(text string) []int {
	if m.prompted != text || m.promptTokens == nil {
		const most = 120 // well inside the decoder's positions
		tokens := m.tokens(strings.TrimRight(" "+text, " "))
		m.prompted, m.promptTokens = text, append([]int{tokenPrevious}, tokens[:min(most, len(tokens))]...)
	}
	return m.promptTokens
}
