// Package ollamatest runs a real Ollama, on a port of its own, with one small
// model. It never downloads. To make the model, run
//
//	go run ./internal/ollamatest/prepare
package ollamatest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// Model is SmolLM2-135M-Instruct with sampling off, so that its answers repeat.
// It cannot call tools, and stops after 48 tokens. It knows the capital of
// France, though a few system prompts make it apologize instead.
const Model = "smollm2-test:latest"

// dir is settled at start-up, before a test can change the environment.
var dir = func() string {
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = os.TempDir()
	}
	return filepath.Join(cache, "voiceagent-test")
}()

// ModelsDir returns the folder in which Ollama keeps [Model].
func ModelsDir() string { return filepath.Join(dir, "ollama-models") }

// Prepared reports whether [Model] has been made.
func Prepared() bool {
	found, _ := filepath.Glob(filepath.Join(ModelsDir(), "manifests", "*", "library", "smollm2-test", "latest"))
	return len(found) > 0
}

// Program returns the path of ollama: the one on PATH, else the tests' own.
func Program() (string, error) {
	prefix := filepath.Join(dir, "ollama")
	for _, name := range []string{"ollama", filepath.Join(prefix, "bin", "ollama")} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("Ollama is not installed. Run scripts/test, or: micromamba create -y -p %s -c conda-forge 'ollama=*=cpu*'", prefix)
}

// TB is the part of testing.TB that [Start] uses.
type TB interface {
	Helper()
	Cleanup(func())
	Fatal(args ...any)
}

// Start runs Ollama for one test, and returns its address and the model's name.
func Start(t TB) (address, model string) {
	t.Helper()
	if !Prepared() {
		t.Fatal("The test model for Ollama is missing. Run scripts/test, which makes it.")
	}
	server, err := Serve(ModelsDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Close)
	return server.URL, Model
}
