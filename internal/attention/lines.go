package attention

import (
	_ "embed"

	"github.com/voiceagent/voiceagent/internal/phrase"
)

//go:embed lines.toml
var linesFile []byte

var lines = phrase.LoadLines(linesFile)
