package whispergraph

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/voiceagent/voiceagent/internal/onnx/graph"
)

// Sources are the paths of the files that OpenAI publishes for a model. The
// caller vouches for their contents.
type Sources struct {
	Weights    string // model.safetensors
	Vocabulary string // vocab.json
	Generation string // generation_config.json
}

// Build writes a model into dir, which must exist and be empty. It holds one
// float tensor in memory at a time.
func Build(ctx context.Context, src Sources, dir string) error {
	file, err := os.Open(src.Weights)
	if err != nil {
		return err
	}
	defer file.Close()
	weights, err := openCheckpoint(file)
	if err != nil {
		return err
	}
	m, err := describe(weights, src.Generation)
	if err != nil {
		return err
	}
	if err := writeVocabulary(src.Vocabulary, dir); err != nil {
		return err
	}
	for name, network := range map[string]func(*builder){EncoderFile: (*builder).encoder, DecoderFile: (*builder).decoder} {
		if err := writeGraph(filepath.Join(dir, name), &builder{ctx: ctx, weights: weights, model: m}, network); err != nil {
			return err
		}
	}
	return writeManifest(m, dir)
}

func describe(weights *checkpoint, generationPath string) (*Manifest, error) {
	var generation struct {
		Languages map[string]int `json:"lang_to_id"`
		Suppress  []int          `json:"suppress_tokens"`
	}
	if err := readJSON(generationPath, &generation); err != nil {
		return nil, err
	}
	conv := weights.tensors["model.encoder.conv1.weight"].Shape
	if len(conv) != 3 || conv[1] != Bands {
		return nil, fmt.Errorf("the weights are not those of a Whisper model with %d bands", Bands)
	}
	m := &Manifest{
		Format:    format,
		Layers:    weights.layers("decoder"),
		Heads:     conv[0] / HeadSize,
		Languages: make(map[string]int),
		Suppress:  generation.Suppress,
		Files:     make(map[string]checksum),
	}
	for token, id := range generation.Languages {
		m.Languages[strings.Trim(token, "<|>")] = id
	}
	return m, nil
}

func writeVocabulary(path, dir string) error {
	var ids map[string]int
	if err := readJSON(path, &ids); err != nil {
		return err
	}
	packed, err := packVocabulary(ids)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, tokensFile), packed, 0o644)
}

func writeGraph(path string, b *builder, network func(*builder)) error {
	data, err := os.Create(path + ".data")
	if err != nil {
		return err
	}
	b.Graph = graph.New(data, filepath.Base(data.Name()))
	network(b)
	model, err := b.Model()
	if err := errors.Join(b.err, err, data.Sync(), data.Close()); err != nil {
		return err
	}
	return os.WriteFile(path, model, 0o644)
}

func writeManifest(m *Manifest, dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, e := range entries {
		if m.Files[e.Name()], err = sum(filepath.Join(dir, e.Name())); err != nil {
			return err
		}
	}
	data, err := json.Marshal(m)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, manifestFile), data, 0o644)
}

func readJSON(path string, v any) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, v); err != nil {
		return fmt.Errorf("%s: %w", filepath.Base(path), err)
	}
	return nil
}
