// Prepare adds a small model to the tests' Ollama, as `voiceagent setup` would,
// and makes it repeat its answers. It does nothing if that has been done.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/voiceagent/voiceagent/internal/localmodel"
	"github.com/voiceagent/voiceagent/internal/ollamatest"
)

const repository = "HuggingFaceTB/SmolLM2-135M-Instruct"

// The compatible API overrides the temperature, so top_k is what stops sampling.
// One thread is quicker than several on a machine that is busy with other tests.
const modelfile = `FROM ` + repository + `
PARAMETER top_k 1
PARAMETER repeat_penalty 1
PARAMETER num_predict 48
PARAMETER num_thread 1
`

func main() {
	log.SetFlags(0)
	if err := prepare(); err != nil {
		log.Fatal(err)
	}
}

func prepare() error {
	if _, err := ollamatest.Program(); err != nil || ollamatest.Prepared() {
		return err
	}
	server, err := ollamatest.Serve(ollamatest.ModelsDir())
	if err != nil {
		return err
	}
	defer server.Close()
	log.Printf("Downloading %s (270 MB)", repository)
	if err := (localmodel.Ollama{URL: server.URL, Hub: os.Getenv("HF_ENDPOINT")}).Pull(context.Background(), repository, nil); err != nil {
		return err
	}

	dir, err := os.MkdirTemp("", "smollm2")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	file := filepath.Join(dir, "Modelfile")
	if err := os.WriteFile(file, []byte(modelfile), 0o644); err != nil {
		return err
	}
	for _, args := range [][]string{{"create", "-f", file, ollamatest.Model}, {"rm", repository}} {
		if output, err := server.Command(args...).CombinedOutput(); err != nil {
			return fmt.Errorf("ollama %s: %w\n%s", args[0], err, output)
		}
	}
	log.Printf("Made %s in %s", ollamatest.Model, ollamatest.ModelsDir())
	return nil
}
