package whisper

import (
	"context"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	callLeads  = 10            // decoder runs in the search for a call
	latestCall = maxTokens / 2 // tokens before one, which must leave room for the prompt

	// A call replaces doubtful words if it is fairly likely, and others only if it
	// is nearly certain, since a prompt can make "Jarvis" out of "Travis".
	doubtfulWords = 0.25
	callOverDoubt = 0.2
	callOverWords = 0.8

	// spareLetters is how much longer than a call the words that stand for it may be.
	spareLetters = 3
)

// A stretch is the tokens of a draft from one place up to another.
type stretch struct{ from, to int }

// likestStretch returns the words at the start of a clause that are spelled most like a call.
func (m *model) likestStretch(d *draft, call string) (best stretch, unlike int) {
	want := letters(call)
	unlike = math.MaxInt
	for from := range d.text {
		if from > 0 && !isBreak(m.text(d.text[from-1])) {
			continue
		}
		for to := from + 1; to <= len(d.text); to++ {
			got := letters(m.text(d.text[from:to]...))
			if len(got) > len(want)+spareLetters {
				break
			}
			if n := distance(got, want); n <= unlike && (n < unlike || from == best.from) {
				best, unlike = stretch{from, to}, n
			}
		}
	}
	return best, unlike
}

// isBreak reports whether a token ends a clause.
func isBreak(piece string) bool {
	return piece != "" && strings.Trim(piece, ".,!?:;…。，！？、") == ""
}

// recall listens again for a call where a draft comes nearest to it, as if it had
// just been said twice. If it is there, recall returns the text with the call
// spelled right, or else "". Nothing has been fed to p.
func (p *pass) recall(ctx context.Context, call string, language int, d *draft) (string, error) {
	m := p.model
	at, unlike := m.likestStretch(d, call)
	if unlike == 0 || unlike >= len(letters(call)) || at.from > latestCall {
		return "", nil
	}
	first, size := utf8.DecodeRuneInString(call)
	call = string(unicode.ToUpper(first)) + call[size:]
	prompt := append(slices.Clone(m.prompt(call+", stop. "+call+", go back.")), tokenStart)
	before := d.text[:at.from]

	probability, err := p.oddsOfClause(ctx, slices.Concat(prompt, []int{language, tokenTranscribe, tokenNoTimes}, before), call)
	if err != nil || !isCall(probability, m.probability(d, at)) {
		return "", err
	}
	opening := slices.Concat(before, m.tokens(" "+call))
	if len(letters(m.text(d.text[at.from:]...))) <= len(letters(call))+spareLetters {
		return m.text(opening...) + ".", nil
	}
	// The words after a misheard call are often misheard with it.
	again, rest := p.fork(), &draft{voice: d.voice, speechEnd: d.speechEnd}
	defer again.close()
	if err := again.feed(ctx, prompt...); err != nil {
		return "", err
	}
	err = again.decode(ctx, language, rest, opening...)
	return m.text(rest.text...), err
}

// isCall weighs the probability of a call against that of the words first heard.
func isCall(call, first float64) bool {
	return call >= callOverWords || first < doubtfulWords && call >= callOverDoubt
}

// oddsOfClause returns the probability that some words, and then a stop or a
// comma, follow a prompt.
func (p *pass) oddsOfClause(ctx context.Context, prompt []int, words string) (probability float64, err error) {
	g := spell([]string{words}, "")
	err = p.search(ctx, prompt, g, callLeads, func(l lead, e ending) {
		if g.find(l.text) != "" && !isBreak(p.model.text(l.tokens[len(l.tokens)-1])) {
			probability += e.sentence + e.clause
		}
	})
	return probability, err
}
