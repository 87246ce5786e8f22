package voice

import (
	"slices"
	"strings"
	"time"

	"github.com/voiceagent/voiceagent/internal/prose"
)

// Breaking in takes two steps. Any voice pauses the reply at once. Its words
// then cancel the reply, or turn out to be a cough, an "mm-hm" or an echo, and
// the reply goes on from where it paused.

const (
	// talkedOver is speech too long to be any of those, so a tool is stopped without waiting for the words.
	talkedOver = 1500 * time.Millisecond

	// lastWords is the end of a reply, in samples, where "yes" is an answer to it.
	lastWords = SpeakerRate

	maxBackchannelWords = 4
	maxCoughWords       = 3 // that a transcriber makes of one
)

// backchannels are what listeners say to show that they follow, in English, Spanish, German and French.
var backchannels = strings.Fields(`
	uh huh uhhuh um ah aha oh ooh yeah yep yup yes ok okay right alright sure cool nice wow interesting gotcha
	sí ajá vale claro ya bueno ja genau aha achso gut oui ouais daccord bon euh`)

var backchannelPhrases = []string{"i see", "got it", "all right", "go on", "ach so", "alles klar", "je vois", "ya veo"}

// held reports whether a committed reply waits for the user's words.
func (s *Session) held() bool { return s.reply != nil && s.reply.committed && s.utterance.attended() }

// attend gives the user the floor, and pauses the reply.
func (s *Session) attend() {
	if s.reply != nil && s.player.sounding() {
		s.reply.script.pause(s.player.played)
		s.player.flush()
	}
	s.floor.passIfAllowed(userSpeaks)
}

// yield takes the floor back from an utterance that was not a turn.
func (s *Session) yield() {
	s.dropGuess()
	s.floor.passIfAllowed(turnEnds)
	if s.reply == nil {
		s.floor.passIfAllowed(replyEnds)
		return
	}
	s.reply.script.resume()
	s.floor.passIfAllowed(wordsKnown)
}

func (s *Session) yieldIf(hadFloor bool) {
	if hadFloor {
		s.yield()
	}
}

func (s *Session) stopToolIfTalkedOver(u *utterance) {
	if s.held() && s.reply.tool != "" && u.answers == nil && time.Since(u.began) >= talkedOver {
		s.interrupt()
	}
}

// hasMoreToSay reports whether a reply is under way and not at its last words.
func (s *Session) hasMoreToSay() bool {
	r := s.reply
	if r == nil || !r.committed || r.private {
		return false
	}
	return !r.finished || !r.script.started() || r.script.remaining() > lastWords
}

// mayBeACough reports whether a draft is too slight to cancel a reply, which is
// silent meanwhile. A running tool is stopped all the same.
func (s *Session) mayBeACough(v verdict) bool {
	return v.to == toModel && s.held() && s.reply.tool == "" && len(prose.Words(v.words)) <= maxCoughWords
}

func isBackchannel(text string) bool {
	words := prose.Words(text)
	if len(words) > maxBackchannelWords {
		return false
	}
	rest := " " + strings.Join(words, " ") + " "
	for _, phrase := range backchannelPhrases {
		rest = strings.ReplaceAll(rest, " "+phrase+" ", " ")
	}
	return !slices.ContainsFunc(strings.Fields(rest), func(word string) bool {
		hum := strings.Trim(word, "mh") == ""
		return !hum && !slices.Contains(backchannels, word)
	})
}

// isEcho reports whether what was heard is a run of the words being spoken. One
// word that is a command, such as "stop", gets the benefit of the doubt.
func isEcho(heard, spoken string, command bool) bool {
	words := prose.Words(heard)
	if len(words) == 0 || len(words) == 1 && command {
		return false
	}
	return strings.Contains(" "+strings.Join(prose.Words(spoken), " ")+" ", " "+strings.Join(words, " ")+" ")
}
