package whispergraph_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"testing"

	"go.uber.org/goleak"

	"github.com/voiceagent/voiceagent/internal/onnx"
	"github.com/voiceagent/voiceagent/internal/onnx/whispergraph"
	"github.com/voiceagent/voiceagent/internal/onnx/whispergraph/toy"
	"github.com/voiceagent/voiceagent/internal/testenv"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func sources(t *testing.T) whispergraph.Sources {
	dir := t.TempDir()
	for name, data := range toy.Files() {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return whispergraph.Sources{
		Weights:    filepath.Join(dir, "model.safetensors"),
		Vocabulary: filepath.Join(dir, "vocab.json"),
		Generation: filepath.Join(dir, "generation_config.json"),
	}
}

func build(t *testing.T) (string, *whispergraph.Manifest) {
	dir := t.TempDir()
	if err := whispergraph.Build(t.Context(), sources(t), dir); err != nil {
		t.Fatal(err)
	}
	return dir, must(whispergraph.Open(dir))
}

func TestTokensGiveTheSameLogitsHoweverTheyAreFed(t *testing.T) {
	dir, m := build(t)
	rt := must(onnx.Open(testenv.Store(t).Runtime()))
	encoder, decoder := must(rt.Load(filepath.Join(dir, whispergraph.EncoderFile))), must(rt.Load(filepath.Join(dir, whispergraph.DecoderFile)))
	defer encoder.Close()
	defer decoder.Close()
	features := onnx.Tensors{whispergraph.Features: must(rt.Floats(make([]float32, whispergraph.Bands*8), 1, whispergraph.Bands, 8))}
	defer features.Close()

	logits := func(batches ...[]int64) (values []float32) {
		in := must(encoder.Run(t.Context(), features, m.CrossNames()...))
		defer in.Close()
		for _, name := range m.PastNames() {
			in[name] = must(rt.Floats(nil, 1, m.Heads, 0, whispergraph.HeadSize))
		}
		positions := []int64{0, 1, 2, 3}
		for _, tokens := range batches {
			n := len(tokens)
			in.Set(whispergraph.Tokens, must(rt.Ints(tokens, 1, n)))
			in.Set(whispergraph.Positions, must(rt.Ints(positions[:n], 1, n)))
			positions = positions[n:]
			out := must(decoder.Run(t.Context(), in, append(m.PresentNames(), whispergraph.Logits)...))
			for i, name := range m.PastNames() {
				in.Set(name, out[m.PresentNames()[i]])
			}
			values = must(out[whispergraph.Logits].AppendFloats(nil))
			out[whispergraph.Logits].Close()
		}
		return values
	}
	distance := func(a, b []float32) (d float64) {
		for i := range a {
			d = math.Hypot(d, float64(a[i]-b[i]))
		}
		return d
	}

	// Activations are quantized a batch at a time, so they agree only closely.
	singly := logits([]int64{0}, []int64{1}, []int64{2}, []int64{3})
	tolerance := distance(singly, logits([]int64{3, 3, 3, 3})) / 4
	for _, got := range [][]float32{logits([]int64{0, 1, 2, 3}), logits([]int64{0}, []int64{1, 2}, []int64{3})} {
		if d := distance(singly, got); len(got) != 4 || d >= tolerance {
			t.Errorf("got %v, which is %.3f from %v; want under %.3f", got, d, singly, tolerance)
		}
	}
}

func TestVocabularyIsBytes(t *testing.T) {
	dir, _ := build(t)
	if got, want := fmt.Sprintf("%q", must(whispergraph.ReadVocabulary(dir))), `["a" " b" "é" "\n"]`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestDamageIsFound(t *testing.T) {
	dir, m := build(t)
	if err := m.Verify(dir); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(dir, whispergraph.EncoderFile+".data")
	data := must(os.ReadFile(path))
	data[100] ^= 1
	if os.WriteFile(path, data, 0o644) != nil || m.Verify(dir) == nil {
		t.Error("Verify missed a changed bit")
	}
	if err := os.Truncate(path, 100); err != nil {
		t.Fatal(err)
	}
	if _, err := whispergraph.Open(dir); err == nil {
		t.Error("Open missed a short file")
	}
}

func TestAFailedBuildIsNoModel(t *testing.T) {
	src, dir := sources(t), t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := whispergraph.Build(ctx, src, dir); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
	if os.Truncate(src.Weights, 100_000) != nil || whispergraph.Build(t.Context(), src, dir) == nil {
		t.Error("weights that were cut short built")
	}
	if _, err := whispergraph.Open(dir); err == nil {
		t.Error("the folder opens")
	}
}
