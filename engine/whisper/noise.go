package whisper

import "math"

// Whisper writes words for any sound. Its own estimate that there was no
// speech settles most cases, but a single word and a clatter of dishes both
// fall between these two.
const (
	surelySpeech = 0.25
	surelyNoise  = 0.6
)

// noSpeech reads that estimate from the logits that follow the start token.
func noSpeech(logits []float32) float64 {
	return math.Exp(float64(logits[tokenNoSpeech]) - logSumExp(logits))
}

// isSpeech weighs the estimate against three other signs. Speech can lack any
// one: a whisper has no pitch, a loud room leaves little prominence, and a word
// on its own is hard to be sure of. Noise seldom shows two.
func isSpeech(noSpeech, confidence float64, v voicing) bool {
	signs := 0
	for _, sign := range []bool{confidence > -0.95, v.share > 0.3, v.prominence > 19} {
		if sign {
			signs++
		}
	}
	return noSpeech < surelyNoise && (signs >= 2 || signs == 1 && noSpeech < surelySpeech)
}
