package browsers

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

// A system is a machine to search, so that any system's tables can be tested on any other.
type system struct {
	goos string
	root string // put before the catalog's absolute paths
}

func thisSystem() system { return system{goos: runtime.GOOS} }

// fallbacks gives the value of a variable that is not set.
var fallbacks = map[string]string{
	"CHROME_CONFIG_HOME": "$XDG_CONFIG_HOME",
	"XDG_CONFIG_HOME":    "$HOME/.config",
	"XDG_DATA_HOME":      "$HOME/.local/share",
}

// expand turns a path from the catalog into a real one, or into "" if it
// needs a variable that does not hold an absolute path.
func (s system) expand(pattern string) string {
	if strings.HasPrefix(pattern, "/") {
		return s.root + pattern
	}
	complete := pattern != ""
	path := os.Expand(pattern, func(name string) string {
		value := os.Getenv(name)
		if !filepath.IsAbs(value) {
			value = s.expand(fallbacks[name])
		}
		complete = complete && value != ""
		return value
	})
	if !complete {
		return ""
	}
	return filepath.Clean(path)
}

// locate returns the path of a program from the catalog, or "".
func (s system) locate(program string) string {
	if strings.Contains(program, "/") {
		program = s.expand(program)
	}
	path, err := exec.LookPath(program)
	if err != nil {
		return ""
	}
	return path
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
