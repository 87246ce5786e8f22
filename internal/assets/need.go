package assets

import (
	"context"
	"errors"
	"fmt"
	"io"
)

// A Need is something that local speech still lacks.
type Need struct {
	Title     string
	Bytes     int64  // left to download; zero if unknown
	Automatic bool   // Meet can meet it with no terminal
	Sudo      bool   // Meet can meet it through sudo, which may ask for a password
	Advice    string // what to do by hand, unless Automatic
	Command   string // the exact command for that, if there is one

	meet func(context.Context, MeetOptions) error
}

// MeetOptions are the optional parts of [Store.Meet].
type MeetOptions struct {
	// Progress is called on the caller's goroutine, at most ten times a second
	// and once more as the download ends. Bytes from an earlier try count as
	// done. A total of zero is unknown.
	Progress func(done, total int64)

	// Terminal lets sudo ask for a password and shows the package manager's
	// output. Without one, sudo is used only if it asks for nothing.
	Terminal *Terminal
}

// A Terminal is where a person is sitting.
type Terminal struct {
	In  io.Reader
	Out io.Writer
}

// Needs lists what is missing for listening with the named Whisper model and
// speaking with the named voice. An empty name leaves that stage out. It fails
// only for a bad name, and neither hashes files nor uses the network.
func (s Store) Needs(whisper, voice string) ([]Need, error) {
	var models []Model
	if whisper != "" {
		m, err := s.Whisper(whisper)
		if err != nil {
			return nil, err
		}
		models = append(models, m)
	}
	if voice != "" {
		m, err := s.Voice(voice)
		if err != nil {
			return nil, err
		}
		models = append(models, m)
	}
	if len(models) == 0 {
		return nil, nil
	}

	// The programs come first: they are quick, and sudo should ask while the
	// user is still watching.
	var needs []Need
	if _, found := s.findEspeak(); voice != "" && !found {
		needs = append(needs, s.espeakNeed())
	}
	if _, err := s.findRuntime(); err != nil {
		needs = append(needs, s.runtimeNeed(err))
	}
	for _, m := range models {
		if !m.Installed {
			needs = append(needs, s.Need(m))
		}
	}
	return needs, nil
}

// Need returns the need for one model alone. Meeting it does nothing if the
// model is installed.
func (s Store) Need(m Model) Need {
	need := Need{Title: m.Title()}
	if m.files == nil {
		if !m.Installed {
			need.Advice = fmt.Sprintf("Put the voice at %s with its .onnx.json beside it, or choose another voice.", m.Path)
		}
		return need
	}
	fetch := s.fetchVoice
	if m.Kind == Whisper {
		fetch = s.fetchWhisper
	}
	need.Automatic = true
	need.meet = func(ctx context.Context, opts MeetOptions) error {
		return s.install(ctx, m.Name, func() bool { return s.locate(m).Installed }, func(work string) error {
			return fetch(ctx, m, work, opts.Progress)
		})
	}
	if !m.Installed {
		need.Bytes = m.Bytes
		for _, f := range m.files {
			need.Bytes = max(0, need.Bytes-fileSize(f.in(s.workDir(m.Name))))
		}
	}
	return need
}

// Meet fetches or installs what a need names. If it cannot, the error holds
// the need's advice and command. An interrupted download resumes next time.
func (s Store) Meet(ctx context.Context, need Need, opts MeetOptions) error {
	if need.meet == nil {
		if need.Advice == "" {
			return nil
		}
		return errors.New(need.byHand())
	}
	err := need.meet(ctx, opts)
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

func (n Need) byHand() string {
	if n.Command == "" {
		return n.Advice
	}
	return n.Advice + " Run: " + n.Command
}
