package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/voiceagent/voiceagent/internal/audio"
	"github.com/voiceagent/voiceagent/internal/double"
	"github.com/voiceagent/voiceagent/internal/synth"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"voiceagent": main}) }

// TestScripts runs each file in testdata in a home of its own, with OpenRouter
// and llama.cpp played by doubles, and speech.wav holding a voice from 1 to 2.4 s.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			nowhere := httptest.NewServer(http.NotFoundHandler())
			env.Defer(nowhere.Close)
			chat := func(c double.Conversation) double.Reply {
				if len(c.Messages) > 1 && c.Messages[1].Text == "Loop" {
					return double.Use("snapshot", "{}")
				}
				return double.Say("You said \x1b[31m" + c.Last().Text)
			}
			for name, value := range map[string]string{
				"HOME":                env.WorkDir,
				"VOICEAGENT_HOME":     filepath.Join(env.WorkDir, "home"),
				"OPENROUTER_BASE_URL": double.New(t, double.Config{Chat: chat}).URL(),
				"LLAMA":               double.New(t, double.Config{Chat: chat, Service: double.LlamaCpp}).URL(),
				"OLLAMA_HOST":         nowhere.URL,
				"HF_ENDPOINT":         nowhere.URL,
				"KEY":                 double.Key,
				"GORACE":              "atexit_sleep_ms=0",
			} {
				env.Setenv(name, value)
			}
			speech := slices.Concat(synth.Silence(time.Second), synth.Voice(1400*time.Millisecond, -26), synth.Silence(time.Second))
			if err := os.WriteFile(filepath.Join(env.WorkDir, "key.txt"), []byte(double.Key+"\r\n"), 0o600); err != nil {
				return err
			}
			return os.WriteFile(filepath.Join(env.WorkDir, "speech.wav"), audio.WAV(speech, audio.MicrophoneRate), 0o600)
		},
	})
}
