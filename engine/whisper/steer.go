package whisper

import (
	"context"
	"math"
	"slices"

	"github.com/voiceagent/voiceagent/internal/prose"
)

const (
	// longestAnswer is the most voice, from first to last, that is steered.
	longestAnswer = 2 * second

	answerLeads = 8 // decoder runs in the search for an answer

	// The probability that a number needs, to replace other words or to be
	// heard in what was taken for noise. Words that only sound somewhat like
	// one, as "now" does, stay near 0.05 or under.
	numberOverWords = 0.1
	numberOverNoise = 0.5

	// A phrase at least this likely is what was said, as "tab two" is not "two".
	surePhrase = 0.05

	// wordsOverSlip is the probability that any other answer needs. It may be an
	// approval, so it is also never prompted, and can only mend one letter.
	wordsOverSlip = 0.15
)

// A hearing is what the decoder made of a window when left to itself.
type hearing struct {
	text        string
	probability float64
	language    int
	speech      bool // as opposed to noise
}

// steer returns the answer that was said, or "". Nothing has been fed to p.
func (p *pass) steer(ctx context.Context, answers []string, h hearing) (string, error) {
	language := p.model.languages.code(h.language)
	exact := spell(answers, language).find(h.text)
	numbers := slices.DeleteFunc(slices.Clone(answers), func(a string) bool { return !isNumber(a) })
	near := slices.DeleteFunc(slices.Clone(answers), func(a string) bool { return isNumber(a) || !nearlySpells(h.text, a) })
	prompt := []int{tokenStart, h.language, tokenTranscribe, tokenNoTimes}
	words := len(prose.Words(h.text))

	var least float64
	switch {
	case !h.speech && isNumber(exact):
		answers, least = []string{exact}, numberOverNoise
	case !h.speech:
		return "", nil
	case exact != "" || namesNumber(h.text, language): // a number that is not on offer must not become one that is
		return exact, nil
	case len(near) > 0:
		answers, least = near, wordsOverSlip
	case len(numbers) > 0 && (words <= 1 || words == 2 && h.probability < surePhrase):
		answers, least = numbers, numberOverWords
	default:
		return "", nil
	}
	if isNumber(answers[0]) {
		prompt = slices.Concat(p.model.counting(language), prompt)
	}
	odds, err := p.odds(ctx, prompt, spell(answers, language), answerLeads)
	return clearWinner(odds, least), err
}

// counting returns a prompt in which the speaker has been saying numbers.
func (m *model) counting(language string) []int {
	tokens := []int{tokenPrevious}
	for _, n := range []int{3, 8, 1, 6, 0} {
		tokens = append(tokens, m.tokens(" "+numberName(n, language)+".")...)
	}
	return tokens
}

// clearWinner returns the answer that is likely enough and twice as likely as
// any other, or "".
func clearWinner(odds map[string]float64, least float64) string {
	best := ranked(odds)
	if len(best) == 0 || odds[best[0]] < least || len(best) > 1 && odds[best[0]] < 2*odds[best[1]] {
		return ""
	}
	return best[0]
}

// probability is that of some of a draft's words, whatever their punctuation.
func (m *model) probability(d *draft, s stretch) float64 {
	var sum float64
	for i := s.from; i < s.to; i++ {
		if plain(m.text(d.text[i])) != "" {
			sum += d.logProbs[i]
		}
	}
	return math.Exp(sum)
}
