package voice

import (
	"context"
	"time"

	"github.com/voiceagent/voiceagent/vad"
)

// silentLevel is the meter's reading, in dBFS, while the microphone is ignored.
const silentLevel = -100

func (s *Session) hear(frame []int16) {
	events, listened := s.ear.listen(frame, s.player.sounding(), s.questionSounding())
	level, threshold := s.ear.detector.Level()
	if !listened {
		level = silentLevel
	}
	s.emit(Level{level, threshold})
	s.follow(events)
}

// endUtterance ends the user's turn now, if they are speaking.
func (s *Session) endUtterance() { s.follow(s.ear.detector.Flush()) }

// follow acts on the user's side of the conversation.
func (s *Session) follow(events []vad.Event) {
	for _, e := range events {
		if s.followAnswer(e) {
			continue
		}
		switch e.Kind {
		case vad.Onset:
			s.interrupt()
			s.floor.pass(userSpeaks)
		case vad.Split:
			s.addSpeech(&s.turn, e)
		case vad.Pause:
			s.addSpeech(&s.turn, e)
			s.startReply()
		case vad.Resume:
			s.interrupt()
			s.turn.dropLast()
		case vad.End:
			s.commit(turnEnds)
		case vad.Discard:
			s.dismissNoise()
		}
	}
}

// dismissNoise goes back to the turn, if any, whose reply the noise cancelled.
func (s *Session) dismissNoise() {
	if len(s.turn.parts) == 0 {
		s.floor.pass(replyEnds)
		return
	}
	s.startReply()
	s.commit(turnEnds)
}

func (s *Session) typed(text string) {
	s.endUtterance()
	if s.answer != nil {
		s.takeAnswerAsTurn()
	}
	s.interrupt()
	s.turn.parts = append(s.turn.parts, &part{text: text, known: true})
	s.turn.endedAt = time.Now()
	s.startReply()
	s.commit(userTypes)
}

func (s *Session) addSpeech(t *turn, e vad.Event) {
	p := &part{audio: e.Audio, voiced: e.Voiced}
	t.parts, t.endedAt = append(t.parts, p), s.ear.when(e.End)
	s.transcribe(p)
}

// transcribe is a job apart from the reply, so that an interruption does not lose the words.
func (s *Session) transcribe(p *part) {
	ctx, cancel := context.WithCancel(s.ctx)
	p.cancel, p.err = cancel, nil
	transcriber, samples := s.settings.Transcriber, p.audio
	s.workers.Go(func() {
		transcript, err := transcriber.Transcribe(ctx, samples)
		s.post(ctx, func() {
			defer cancel()
			if p.err = err; err != nil {
				return
			}
			p.known, p.audio = true, nil
			if !isPhantom(transcript.Text, p.voiced) {
				p.text = transcript.Text
			}
		})
	})
}
