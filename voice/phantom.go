package voice

import (
	"regexp"
	"strings"
	"time"

	"github.com/voiceagent/voiceagent/internal/prose"
)

// annotation is a transcript that only describes a sound, such as "[Music]".
var annotation = regexp.MustCompile(`^\s*(?:(?:\[[^\]]*\]|\([^)]*\)|\*[^*]*\*)[\s.]*)+$`)

// videoCredits are what transcribers that learned from subtitles write for noise.
var videoCredits = []string{
	"for watching", "for listening", "subscribe", "subtitles by", "amara.org", "see you in the next",
	"untertitel", "sous-titr", "subtítulos", "gracias por ver", "субтитр", "продолжение следует",
	"ご視聴", "字幕", "谢谢观看", "시청해",
}

// fastestLetter is less voiced sound than the quickest speaker spends on a letter.
const fastestLetter = 22 * time.Millisecond

// isPhantom reports whether a transcript was made up from a sound that was not
// speech. A phrase that noise often becomes still counts if there was enough
// of a voice to have said it.
func isPhantom(text string, voiced time.Duration) bool {
	weight := prose.Weight(text)
	if weight == 0 || annotation.MatchString(text) {
		return true
	}
	lower := strings.ToLower(text)
	for _, credit := range videoCredits {
		if strings.Contains(lower, credit) {
			return voiced < time.Duration(weight)*fastestLetter
		}
	}
	return false
}
