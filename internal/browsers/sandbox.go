package browsers

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// A Sandbox is a kind of package whose browser cannot start programs outside it.
type Sandbox string

// The sandboxes that are recognised.
const (
	Snap    Sandbox = "Snap"
	Flatpak Sandbox = "Flatpak"
)

// Lines of a wrapper script, other than comments, that start a confined program.
var (
	runsSnap    = regexp.MustCompile(`(?m)^[^#\n]*(/snap/bin/|\bsnap run\b)`)
	runsFlatpak = regexp.MustCompile(`(?m)^[^#\n]*\bflatpak run\b`)
)

func (s system) sandboxOf(program string) Sandbox {
	if s.goos != "linux" {
		return ""
	}
	target, _ := filepath.EvalSymlinks(program) // "" matches nothing
	script := readScript(program)
	switch {
	// Every command in /snap/bin is a link to the snap program.
	case filepath.Base(target) == "snap", strings.HasPrefix(target, s.root+"/snap/"), runsSnap.MatchString(script):
		return Snap
	case strings.Contains(program, "/flatpak/exports/"), runsFlatpak.MatchString(script):
		return Flatpak
	}
	return ""
}

// readScript returns the start of a script, or "" for any other file.
func readScript(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 32<<10))
	if script := string(start); strings.HasPrefix(script, "#!") {
		return script
	}
	return ""
}
