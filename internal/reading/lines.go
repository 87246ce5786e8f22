package reading

import (
	_ "embed"

	"github.com/voiceagent/voiceagent/internal/phrase"
)

//go:embed lines.toml
var linesFile []byte

var lines = phrase.LoadLines(linesFile)

// A problem is why there is nothing, or nothing more, to read, and its key in lines.toml.
type problem string

const (
	noText      problem = "no_text"
	noSelection problem = "no_selection"
	unreadable  problem = "unreadable"
	forbidden   problem = "forbidden"
	badPDF      problem = "bad_pdf"
	pastLimit   problem = "past_limit"
)

func (p problem) line() phrase.Line { return lines()[string(p)] }
