package dictation

import (
	_ "embed"

	"github.com/voiceagent/voiceagent/internal/phrase"
)

//go:embed lines.toml
var linesFile []byte

var lines = phrase.LoadLines(linesFile)

// A problem is why a step of dictation was not taken, and its key in lines.toml.
type problem string

func (p problem) Error() string { return string(p) }

// The first four are also those of [protocol.TextField].
const (
	noField     problem = "none"
	secret      problem = "secret"
	tooLong     problem = "long"
	changed     problem = "changed"
	forbidden   problem = "forbidden"
	elsewhere   problem = "elsewhere"
	unreachable problem = "unreachable"
	notTaken    problem = "not_taken"
	nothingLeft problem = "nothing_left"
	edited      problem = "edited"
	notFound    problem = "not_found"
)

func (p problem) line() phrase.Line {
	if line, ok := lines()[string(p)]; ok {
		return line
	}
	return lines()[string(unreachable)]
}
