package stages

import (
	"cmp"
	"strings"

	"github.com/voiceagent/voiceagent/internal/config"
	"github.com/voiceagent/voiceagent/internal/phrase"
)

// Book returns the phrases of the user's language. With none set, it speaks
// that of the local voice, and understands every table.
func (p Plan) Book() *phrase.Book {
	if language := p.language(); language != "" {
		return phrase.For(language, false)
	}
	var language string
	if speak := p.Choice(config.Speak); speak.Provider == Piper {
		voice, _ := p.Store.Voice(speak.Model) // a bad name is reported with the needs
		language, _, _ = strings.Cut(voice.Language, "_")
	}
	return phrase.For(cmp.Or(language, "en"), true)
}
