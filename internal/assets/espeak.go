package assets

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
)

const espeakName = "espeak-ng"

// Espeak returns the absolute path of espeak-ng. With none usable, it returns
// the user's setting, which may be empty.
func (s Store) Espeak() string {
	path, _ := s.findEspeak()
	return path
}

func (s Store) findEspeak() (string, bool) {
	if s.EspeakPath == "" {
		return findProgram(espeakName)
	}
	for _, name := range []string{s.EspeakPath, filepath.Join(s.EspeakPath, espeakName)} {
		if path, ok := findProgram(name); ok {
			return path, true
		}
	}
	return s.EspeakPath, false
}

func (s Store) espeakNeed() Need {
	need := Need{Title: espeakName}
	if s.EspeakPath != "" {
		need.Advice = fmt.Sprintf("The espeak-ng in the settings, %s, is not a program. Correct that setting or clear it.", s.EspeakPath)
		return need
	}
	m, ok := findManager()
	if !ok {
		need.Advice = "Install espeak-ng, from https://github.com/espeak-ng/espeak-ng or with a package manager such as Homebrew."
		return need
	}
	need.Advice = "Install espeak-ng, which turns text into phonemes."
	need.Command = m.command(m.espeak)
	if m.needsSudo() {
		if _, need.Sudo = findProgram("sudo"); !need.Sudo {
			return need
		}
	}
	need.Automatic = !need.Sudo
	need.meet = func(ctx context.Context, opts MeetOptions) error {
		if opts.Progress != nil && opts.Terminal == nil {
			opts.Progress(0, 0)
		}
		err := m.installPackage(ctx, m.espeak, opts.Terminal)
		if _, found := s.findEspeak(); found {
			return nil
		}
		if err == nil {
			err = errors.New("it is still not in any of the usual folders")
		}
		return fmt.Errorf("espeak-ng could not be installed (%w). Run: %s", err, need.Command)
	}
	return need
}
