package main

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/engine/piper"
	"github.com/voiceagent/voiceagent/engine/whisper"
	"github.com/voiceagent/voiceagent/internal/assets"
	"github.com/voiceagent/voiceagent/internal/audio"
	"github.com/voiceagent/voiceagent/internal/phrase"
	"github.com/voiceagent/voiceagent/internal/testenv"
	"github.com/voiceagent/voiceagent/vad"
)

// Each line of a list is what to say, a tab, and what should come of it.
//
//go:embed *.tsv
var lists embed.FS

// The silences at which a session starts to transcribe, and can first act on a command.
const (
	sessionPause = 120 * time.Millisecond
	commandPause = 200 * time.Millisecond
)

var voices = []string{"en_US-ljspeech-medium", "en_US-john-medium", "en_GB-cori-high"}

// A take is one utterance and its transcript.
type take struct{ source, said, want, heard string }

// A studio speaks and listens.
type studio struct {
	speakers map[string]*piper.Speaker
	listener *whisper.Transcriber
	language string

	keep string
	kept map[string]string
}

func openStudio(ctx context.Context, keep, language string) (*studio, error) {
	s := &studio{speakers: map[string]*piper.Speaker{}, language: language, keep: keep, kept: map[string]string{}}
	data, err := os.ReadFile(keep) //nolint:gosec // the user names the file
	if err == nil {
		err = json.Unmarshal(data, &s.kept)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("reading %s: %w", keep, err)
	}
	store := assets.Store{Dir: testenv.Dir(), Endpoint: os.Getenv("HF_ENDPOINT")}
	for _, name := range voices {
		needs, err := store.Needs("base", name)
		for _, need := range needs {
			err = errors.Join(err, store.Meet(ctx, need, assets.MeetOptions{}))
		}
		if err != nil {
			return nil, err
		}
		voice, _ := store.Voice(name) // Needs has checked both names
		s.speakers[name] = piper.New(piper.Options{Voice: voice.Path, Runtime: store.Runtime(), Espeak: store.Espeak()})
	}
	model, _ := store.Whisper("base")
	s.listener = whisper.New(whisper.Options{Model: model.Path, Runtime: store.Runtime(), Language: language})
	return s, nil
}

func (s *studio) close() {
	_ = s.listener.Close()
	for _, speaker := range s.speakers {
		_ = speaker.Close()
	}
}

// perform has each voice say each line of a list.
func (s *studio) perform(ctx context.Context, list string) ([]take, error) {
	data, err := lists.ReadFile(list)
	if err != nil {
		return nil, err
	}
	var takes []take
	for line := range strings.Lines(string(data)) {
		said, want, _ := strings.Cut(strings.TrimSpace(line), "\t")
		for _, voice := range voices {
			t := take{source: voice, said: said, want: want}
			if err := s.record(ctx, &t, func() ([]int16, error) { return s.speak(ctx, voice, said) }); err != nil {
				return nil, err
			}
			takes = append(takes, t)
		}
	}
	return takes, nil
}

// play transcribes the recordings in some folders of dir.
func (s *studio) play(ctx context.Context, dir string, folders ...string) ([]take, error) {
	var takes []take
	for _, folder := range folders {
		entries, err := os.ReadDir(filepath.Join(dir, folder))
		if err != nil {
			return nil, err
		}
		for _, e := range entries {
			t := take{source: folder, said: e.Name()}
			read := func() ([]int16, error) {
				return audio.ReadFile(filepath.Join(dir, folder, e.Name()), engine.ListenRate)
			}
			if err := s.record(ctx, &t, read); err != nil {
				return nil, err
			}
			takes = append(takes, t)
		}
	}
	return takes, nil
}

func (s *studio) record(ctx context.Context, t *take, sound func() ([]int16, error)) error {
	key := s.language + "|" + t.source + "|" + t.said
	var ok bool
	if t.heard, ok = s.kept[key]; ok {
		return nil
	}
	samples, err := sound()
	if err != nil {
		return err
	}
	if t.heard, err = s.listen(ctx, samples); err != nil || s.keep == "" {
		return err
	}
	s.kept[key] = t.heard
	data, err := json.MarshalIndent(s.kept, "", "")
	return errors.Join(err, os.WriteFile(s.keep, data, 0o600))
}

// speak returns a sentence as a microphone in a quiet room would have it.
func (s *studio) speak(ctx context.Context, voice, text string) ([]int16, error) {
	var speech engine.Audio
	err := s.speakers[voice].Speak(ctx, text, func(a engine.Audio) error {
		speech = engine.Audio{Samples: append(speech.Samples, a.Samples...), Rate: a.Rate}
		return nil
	})
	if err != nil {
		return nil, err
	}
	second := make([]int16, engine.ListenRate)
	samples := slices.Concat(second, audio.Resample(speech.Samples, speech.Rate, engine.ListenRate), second)
	hiss := rand.New(rand.NewPCG(1, 2)) //nolint:gosec // noise
	for i := range samples {
		samples[i] = samples[i]/2 + int16(hiss.NormFloat64()*10)
	}
	return samples, nil
}

// listen transcribes what the detector takes for a finished turn. Like a
// session, it stops at an earlier pause if the words so far are a command.
func (s *studio) listen(ctx context.Context, samples []int16) (heard string, err error) {
	book := phrase.For(s.language, s.language == "")
	detector := vad.New(vad.Config{Pause: sessionPause})
	var paused vad.Event
	for _, e := range append(detector.Write(samples), detector.Flush()...) {
		if e.Kind == vad.Pause || e.Kind == vad.Split {
			paused = e
		}
		final := e.Kind == vad.End || e.Kind == vad.Split
		if !final && (e.Kind != vad.Resume || e.Start-paused.End < commandPause) {
			continue
		}
		transcript, err := s.listener.Transcribe(engine.Obeying(ctx, book), paused.Audio)
		if err != nil {
			return "", err
		}
		if text := strings.TrimSpace(heard + " " + transcript.Text); final {
			heard = text
		} else if _, ok := book.Match(text); ok {
			return text, nil
		}
	}
	return heard, nil
}
