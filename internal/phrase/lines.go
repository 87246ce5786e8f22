package phrase

import (
	"fmt"
	"regexp"
	"slices"
	"sync"

	"github.com/pelletier/go-toml/v2"
)

// A Line is something that the program says, by language code. It must have
// "en", and may hold the verbs of [fmt.Sprintf].
type Line map[string]string

// Say returns a line in the book's language, or else in English.
func (b *Book) Say(line Line, args ...any) string {
	format, ok := line[b.language]
	if !ok {
		format = line["en"]
	}
	return fmt.Sprintf(format, args...)
}

// LoadLines returns a function that gives the lines of an embedded TOML file, by
// key. On its first call it panics unless each is in every language that has a
// table, with the same blanks, so any test that says one line checks them all.
func LoadLines(file []byte) func() map[string]Line {
	return sync.OnceValue(func() map[string]Line {
		lines, err := parseLines(file)
		if err != nil {
			panic("phrase: lines: " + err.Error())
		}
		return lines
	})
}

func parseLines(file []byte) (lines map[string]Line, _ error) {
	if err := toml.Unmarshal(file, &lines); err != nil {
		return nil, err
	}
	blanks := regexp.MustCompile(`\{\w+\}|%\w`)
	for key, line := range lines {
		for _, language := range languages {
			if line[language] == "" || !slices.Equal(blanks.FindAllString(line[language], -1), blanks.FindAllString(line["en"], -1)) {
				return nil, fmt.Errorf("%s in %s is %q", key, language, line[language])
			}
		}
	}
	return lines, nil
}
