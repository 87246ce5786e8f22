// Package testenv gives tests and benchmarks the real speech models. It never
// downloads: a test that lacks a model fails. To fetch them all, run
//
//	go run ./internal/testenv/fetch
package testenv

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/voiceagent/voiceagent/internal/assets"
)

// OtherVoice is installed beside the default one, for tests that need two.
const OtherVoice = "en_US-ljspeech-medium"

// dir is settled at start-up, before a test can change the environment.
var dir = func() string {
	if dir := os.Getenv("VOICEAGENT_MODELS"); dir != "" {
		return dir
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = os.TempDir()
	}
	return filepath.Join(cache, "voiceagent-test", "models")
}()

// Dir returns the models folder, whatever it holds: VOICEAGENT_MODELS, else
// voiceagent-test/models in the user's cache folder.
func Dir() string { return dir }

// Store returns the store in [Dir]. It fails the test unless that holds the
// runtime, the default models and [OtherVoice], and espeak-ng is installed.
func Store(tb testing.TB) assets.Store {
	tb.Helper()
	store := assets.Store{Dir: dir}
	for _, voice := range []string{assets.DefaultVoice, OtherVoice} {
		needs, err := store.Needs(assets.DefaultWhisper, voice)
		if err != nil {
			tb.Fatal(err)
		}
		if len(needs) > 0 {
			tb.Fatalf("%s is missing (models are kept in %s). Run scripts/test, which fetches it.", needs[0].Title, dir)
		}
	}
	return store
}
