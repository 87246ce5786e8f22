package whisper

import (
	"context"
	"slices"
	"strings"

	"github.com/voiceagent/voiceagent/engine"
)

const (
	commandLeads = 12 // decoder runs in the search for a command

	// A command replaces any words if it is this likely, and this likely beside them.
	commandOverWords = 0.15
	commandOverFirst = 0.6
	commandOverNoise = 0.5

	// A less likely one must share half its letters with them. They must also be
	// doubtful or long, or else "coffee" would be "copy".
	maxChanged    = 0.5
	doubtfulWords = 0.35
	longCommand   = 8 // letters
)

// anyCommand is the goal of a search among all words for a harmless command.
type anyCommand struct {
	engine.Commands
	spelled map[string]string // the likeliest spelling of each
}

func (anyCommand) leadsOn(string) bool { return true }

func (a anyCommand) find(text string) string {
	key := strings.TrimSpace(plain(text))
	if _, harmless := a.Judge(text); harmless && a.spelled[key] == "" {
		a.spelled[key] = text
	}
	return a.spelled[key]
}

// reconsider listens again, after a sample of commands, to words that were not
// one. It returns the command that was said, or "". Nothing has been fed to p.
func (p *pass) reconsider(ctx context.Context, commands engine.Commands, h hearing) (string, error) {
	if command, _ := commands.Judge(h.text); h.speech && (command || isSentence(h.text)) {
		return "", nil
	}
	prompt := slices.Concat(p.model.prompt(commands.Sample()), []int{tokenStart, h.language, tokenTranscribe, tokenNoTimes})
	odds, err := p.odds(ctx, prompt, anyCommand{commands, map[string]string{}}, commandLeads)
	for _, command := range ranked(odds) {
		if h.givesWayTo(command, odds[command]) {
			return command, err
		}
	}
	return "", err
}

// isSentence spares a question the time that listening again takes.
func isSentence(text string) bool {
	words := len(strings.Fields(text))
	return words > 7 || words > 3 && strings.HasSuffix(text, "?")
}

func (h hearing) givesWayTo(command string, probability float64) bool {
	if !h.speech {
		return probability >= commandOverNoise
	}
	if probability >= max(commandOverWords, commandOverFirst*h.probability) {
		return true
	}
	heard, meant := letters(h.text), letters(command)
	alike := float64(distance(heard, meant)) <= maxChanged*float64(max(len(heard), len(meant)))
	return alike && (len(meant) >= longCommand || h.probability < doubtfulWords)
}

// prompt returns the tokens that make text what was said before. It remembers the last, which seldom changes.
func (m *model) prompt(text string) []int {
	if m.prompted != text || m.promptTokens == nil {
		const most = 120 // well inside the decoder's positions
		tokens := m.tokens(" " + text)
		m.prompted, m.promptTokens = text, append([]int{tokenPrevious}, tokens[:min(most, len(tokens))]...)
	}
	return m.promptTokens
}

func letters(text string) []rune { return []rune(strings.ReplaceAll(plain(text), " ", "")) }

// distance counts the letters that must be added, dropped or changed to make a into b.
func distance(a, b []rune) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i, x := range a {
		diagonal := i
		row[0] = i + 1
		for j, y := range b {
			if x != y {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j+1]+1, row[j]+1)
		}
	}
	return row[len(b)]
}
