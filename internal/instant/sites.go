package instant

import (
	_ "embed"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"

	"github.com/voiceagent/voiceagent/internal/phrase"
)

//go:embed sites.toml
var sitesFile []byte

// A directory is sites.toml, which explains the fields.
type directory struct {
	Engines []string
	Names   map[string]string
}

var wellKnown = sync.OnceValue(func() (d directory) {
	if err := toml.Unmarshal(sitesFile, &d); err != nil {
		panic("instant: sites.toml: " + err.Error())
	}
	return d
})

// Hints returns what a transcriber is told of a book's commands.
func Hints(book *phrase.Book) *phrase.Hints {
	var names []string
	for _, listed := range slices.Sorted(maps.Values(wellKnown().Names)) {
		names = append(names, strings.Split(listed, ", ")...)
	}
	return book.Hints(names)
}

// siteNamed returns the address of a well-known site. A name that only sounds
// like it must be a long one: "read it" is not Reddit.
func siteNamed(said string) (address string, ok bool) {
	const longName, misheard = 7, 0.86
	var best float64
	for site, names := range wellKnown().Names {
		for name := range strings.SplitSeq(names, ", ") {
			score := phrase.Likeness(said, name)
			if fits := score == 1 || len(name) >= longName && score >= misheard; fits && (score > best || score == best && site < address) {
				address, best = site, score
			}
		}
	}
	return address, best > 0
}
