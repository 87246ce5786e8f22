package whisper

import "math"

// Whisper writes words for any sound. Its own estimate that there was no
// speech settles most cases, but a single word and a clatter of dishes both
// fall between the first and the last of these.
const (
	surelySpeech = 0.25
	likelyNoise  = 0.45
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
	confident, pitched := confidence > -0.95, v.share > 0.3
	// A word trimmed to its edges has no background to stand out from, but then
	// it is nearly all voice. Unlike a hum, it still rises and falls.
	prominent := v.prominence > 19 || v.prominence > 6 && v.share > 0.9
	switch {
	case noSpeech < surelySpeech:
		return confident || pitched || prominent
	case noSpeech < likelyNoise:
		return confident && pitched || prominent && (confident || pitched)
	default: // a murmur in the background shows the other two
		return noSpeech < surelyNoise && prominent && (confident || pitched)
	}
}
