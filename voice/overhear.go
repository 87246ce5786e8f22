package voice

// Talk that is not for the agent, such as a television's, may never stop. It is
// cut into pieces, each transcribed once and then forgotten.
const (
	overheardPiece = 4 * MicrophoneRate // samples, after which a pause ends a piece

	// maxCalledPieces ends a request that such talk runs on from.
	maxCalledPieces = 3
)

// sift drops the pieces of an aloof utterance that the router ignores, and
// gives it the floor once the router takes one.
func (s *Session) sift(u *utterance) {
	if last := len(u.parts) - 1; !u.speaking && last >= 0 && len(u.parts[last].audio) >= overheardPiece {
		s.followAll(s.ear.detector.EndPause())
	}
	for !u.called && len(u.parts) > 0 && (u.speaking || len(u.parts) > 1) {
		words, certainty, err := wordsOf(u.parts[:1])
		if certainty == unknown && err == nil {
			return
		}
		if to := s.judge(u, words).to; to != nowhere {
			u.called = true
			s.attend()
			break
		}
		u.parts[0].stop()
		if u.parts, u.began = u.parts[1:], u.onset; len(u.parts) > 0 {
			u.began = u.parts[0].began
		}
	}

	if !u.called || len(u.parts) < maxCalledPieces {
		return
	}
	if _, certainty, _ := wordsOf(u.parts[:maxCalledPieces]); certainty != unknown {
		s.endUtterance()
		for _, p := range u.parts[maxCalledPieces:] {
			p.stop()
		}
		u.parts = u.parts[:maxCalledPieces]
	}
}
