package whisper

import (
	"context"
	"math"
	"slices"
)

// The special tokens of every multilingual model up to large-v2. Text tokens
// come before them, and timestamps after.
const (
	tokenEnd        = 50257
	tokenStart      = 50258
	tokenTranscribe = 50359
	tokenPrevious   = 50361 // starts a prompt
	tokenNoSpeech   = 50362
	tokenNoTimes    = 50363
	tokenTime       = 50364 // 0.00 s

	tick = second / 50 // samples from one timestamp to the next
)

const (
	maxTokens = 440 // with the prompt, inside the decoder's 448 positions

	// tokensPerSecond allows for scripts that take several tokens to a letter.
	tokensPerSecond = 30

	// lateStart is the latest that the first timestamp may be.
	lateStart = second
)

var never = float32(math.Inf(-1))

// decode writes into d, greedily, until it has passed the end of speech. The
// text starts with the tokens of the opening, however unlikely they are.
//
// Text alternates with pairs of timestamps. They are how it knows when to
// stop: left to go on in a short window, the model says everything again.
func (p *pass) decode(ctx context.Context, language int, d *draft, opening ...int) error {
	var (
		tokens []int
		next   = []int{language, tokenTranscribe}
	)
	for range min(maxTokens-p.length, tokensPerSecond*(d.speechEnd+second)/second) {
		if err := p.feed(ctx, next...); err != nil {
			return err
		}
		p.constrain(tokens)
		token, logProb := pick(p.logits)
		if len(tokens) > 0 && len(opening) > 0 {
			token, opening = opening[0], opening[1:]
			logProb = float64(p.logits[token]) - logSumExp(p.logits)
		}
		if !d.add(token, logProb) {
			break
		}
		tokens, next = append(tokens, token), []int{token}
	}
	return nil
}

// constrain rules out the tokens that cannot follow those so far.
func (p *pass) constrain(tokens []int) {
	forbid := func(logits []float32) {
		for i := range logits {
			logits[i] = never
		}
	}
	logits := p.logits
	for _, token := range p.model.Suppress {
		logits[token] = never
	}
	forbid(logits[tokenEnd+1 : tokenTime])

	n := len(tokens)
	switch {
	case n == 0:
		forbid(logits[:tokenTime])
		forbid(logits[tokenTime+lateStart/tick+1:])
	case tokens[n-1] < tokenTime: // inside a segment, which takes some time
		for _, token := range slices.Backward(tokens) {
			if token >= tokenTime {
				forbid(logits[tokenTime : token+1])
				break
			}
		}
	case n == 1 || tokens[n-2] >= tokenTime: // a segment has just begun
		forbid(logits[tokenTime:])
	default: // one has just ended
		forbid(logits[:tokenEnd])
		forbid(logits[tokenTime:tokens[n-1]])
	}
}

// pick returns the likeliest token. Timestamps share their probability among
// neighbours, so they compete with text as one.
func pick(logits []float32) (token int, logProb float64) {
	token = argMax(logits[:tokenTime])
	if logSumExp(logits[tokenTime:]) > float64(logits[token]) {
		token = tokenTime + argMax(logits[tokenTime:])
	}
	return token, float64(logits[token]) - logSumExp(logits)
}

func argMax(values []float32) int {
	best := 0
	for i, v := range values {
		if v > values[best] {
			best = i
		}
	}
	return best
}

func logSumExp(values []float32) float64 {
	peak := values[argMax(values)]
	var sum float64
	for _, v := range values {
		if v > peak-16 { // the rest, most of the vocabulary, add next to nothing
			sum += math.Exp(float64(v - peak))
		}
	}
	return float64(peak) + math.Log(sum)
}
