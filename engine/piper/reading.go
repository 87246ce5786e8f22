package piper

import "context"

// maxPhonemes is the most that the model is given at once, about seven seconds
// of speech. Its memory, and the wait for the first sound, grow with the length.
const maxPhonemes = 160

// A reading is a text on its way to becoming sentences of phonemes.
type reading struct {
	clauses  []clause // still to phonemize
	pending  []rune   // phonemized, not yet said
	complete bool     // pending reaches the end of a sentence
}

func (r *reading) done() bool { return len(r.clauses) == 0 && len(r.pending) == 0 }

// next returns the phonemes of the next sentence, or of as much as fits.
func (r *reading) next(ctx context.Context, phonemize func(context.Context, string) (string, error)) ([]rune, error) {
	for !r.complete && len(r.clauses) > 0 && len(r.pending) <= maxPhonemes {
		c := r.clauses[0]
		phonemes, err := phonemize(ctx, c.words)
		if err != nil {
			return nil, err
		}
		r.clauses, r.complete = r.clauses[1:], c.endsSentence()
		if phonemes == "" {
			continue
		}
		if len(r.pending) > 0 {
			r.pending = append(r.pending, ' ')
		}
		r.pending = append(r.pending, []rune(phonemes)...)
		if c.mark != 0 {
			r.pending = append(r.pending, c.mark)
		}
	}
	n, skip := breakPoint(r.pending)
	sentence := r.pending[:n:n]
	r.pending = r.pending[n+skip:]
	r.complete = r.complete && len(r.pending) > 0
	return sentence, nil
}

// breakPoint returns how many phonemes to say now, and how many spaces follow
// them. It prefers the end of a clause to the end of a word.
func breakPoint(phonemes []rune) (n, skip int) {
	if len(phonemes) <= maxPhonemes {
		return len(phonemes), 0
	}
	word := 0
	for i := maxPhonemes; i > 0; i-- {
		if phonemes[i] != ' ' {
			continue
		}
		if before := phonemes[i-1]; before == ',' || before == ';' || before == ':' {
			return i, 1
		}
		// Stop well short of the end, so as not to strand a word or two.
		if word == 0 && len(phonemes)-i >= maxPhonemes/4 {
			word = i
		}
	}
	if word == 0 {
		return maxPhonemes, 0
	}
	return word, 1
}
