package whisper

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"strings"
)

// longShot is the probability below which a spelling is not followed.
const longShot = 0.015

// A goal is what a search is for.
type goal interface {
	leadsOn(beginning string) bool
	find(text string) (answer string)
}

func (s spellings) leadsOn(beginning string) bool { return s.prefixes[plain(beginning)] }

// ranked lists answers, the likeliest first.
func ranked(odds map[string]float64) []string {
	return slices.SortedFunc(maps.Keys(odds), func(a, b string) int { return cmp.Compare(odds[b], odds[a]) })
}

// A lead is the beginning of a spelling.
type lead struct {
	from        *pass
	tokens      []int // still to be fed to a fork of from
	text        string
	probability float64
}

// An ending is the probability that a lead is followed by each kind of stop.
type ending struct{ sentence, clause float64 }

// odds returns the probability that each answer is all that was said, summed
// over its spellings.
func (p *pass) odds(ctx context.Context, prompt []int, g goal, maxLeads int) (map[string]float64, error) {
	odds := map[string]float64{}
	err := p.search(ctx, prompt, g, maxLeads, func(l lead, e ending) {
		if e.sentence == 0 {
			return
		}
		if answer := g.find(l.text); answer != "" {
			odds[answer] += e.sentence
		}
	})
	return odds, err
}

// search visits the texts that may follow a prompt. It follows the likeliest
// beginnings only, so hundreds of answers cost no more than ten, and the
// unlikely ones are left out.
func (p *pass) search(ctx context.Context, prompt []int, g goal, maxLeads int, visit func(lead, ending)) error {
	leads := []lead{{from: p, tokens: prompt, probability: 1}}
	for n := 0; n < maxLeads && len(leads) > 0; n++ {
		l := leads[0]
		next := l.from.fork()
		defer next.close() // later leads borrow from it
		if err := next.feed(ctx, l.tokens...); err != nil {
			return err
		}
		more, e := l.extend(next, g)
		visit(l, e)
		leads = append(leads[1:], more...)
		slices.SortStableFunc(leads, func(a, b lead) int { return cmp.Compare(b.probability, a.probability) })
	}
	return nil
}

// extend returns the leads that go on from l, whose tokens p has been fed, and
// the probability that the text ends with l instead.
func (l lead) extend(p *pass, g goal) (leads []lead, e ending) {
	total := logSumExp(p.logits)
	least := float32(total + math.Log(longShot/l.probability))
	for token, logit := range p.logits[:tokenEnd+1] {
		if logit < least {
			continue
		}
		probability := l.probability * math.Exp(float64(logit)-total)
		piece := p.model.text(token)
		if strings.Trim(piece, ".!?") == "" {
			e.sentence += probability
			continue
		}
		if isBreak(piece) {
			e.clause += probability
		}
		if g.leadsOn(l.text + piece) {
			leads = append(leads, lead{p, []int{token}, l.text + piece, probability})
		}
	}
	return leads, e
}
