package live

// A transcript is how the service reports one side's words. It may send them as
// fragments, as the growth of a turn, or as both, and sends each turn whole at its end.
type transcript struct {
	turn      string // the id of the latest
	start     moment // of that turn, while it is open
	end       moment // of the last finished turn
	fragments bool   // some have come, so a turn's growth only repeats them
}

// trails reports whether a fragment belongs to a turn that has been taken whole.
func (t *transcript) trails(when span) bool {
	return t.end.known && when.Start.known && when.End.known && when.Start.ms < t.end.ms && when.End.ms <= t.end.ms
}

// within fills in a missing start.
func (t *transcript) within(when span) span {
	if !when.Start.known {
		when.Start = t.start
	}
	return when
}

// sideOf returns the transcript that an event about a turn belongs to, or nil.
func (s *session) sideOf(role, turn string) *transcript {
	switch user, model := &s.hearing.transcript, &s.speech.transcript; {
	case role == "user", role == "" && turn != "" && turn == user.turn:
		return user
	case role == "assistant", role == "" && turn != "" && turn == model.turn:
		return model
	default:
		return nil
	}
}

func (s *session) takeFragment(side *transcript, e event) {
	if side.trails(e.span) {
		return
	}
	if !side.fragments { // the turn's growth may have brought the same words
		if side.fragments = true; side == &s.speech.transcript {
			s.speech.text = ""
		} else if t := s.hearing.turn; t != nil {
			t.text = ""
		}
	}
	s.takePart(side, e.Item.Text, e.span)
}

func (s *session) takeTurnStart(e event) {
	side := s.sideOf(e.Turn.Role, "")
	if side == nil {
		return
	}
	if side.turn, side.start = e.Turn.ID, e.Turn.Start; side == &s.hearing.transcript {
		s.hearing.cut = false
	}
	if !side.fragments {
		s.takePart(side, e.Turn.Transcript, e.Turn.span)
	}
}

func (s *session) takeTurnGrowth(e event) {
	if side := s.sideOf("", e.TurnID); side != nil && !side.fragments && !side.trails(e.span) {
		s.takePart(side, e.Delta, e.span)
	}
}

func (s *session) takePart(side *transcript, text string, when span) {
	if side == &s.hearing.transcript {
		s.hearPart(text, side.within(when))
	} else {
		s.sayPart(text, when)
	}
}

func (s *session) takeTurn(e event) {
	side := s.sideOf(e.Turn.Role, e.Turn.ID)
	if side == nil {
		return
	}
	when := side.within(e.Turn.span)
	if side.start, side.end = (moment{}), when.End; side == &s.hearing.transcript {
		s.hearAll(e.Turn.Transcript, when)
	} else {
		s.sayAll(e.Turn.Transcript, when)
	}
}
