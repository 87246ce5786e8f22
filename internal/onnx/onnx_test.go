package onnx_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/voiceagent/voiceagent/internal/onnx"
	"github.com/voiceagent/voiceagent/internal/onnx/graph"
	"github.com/voiceagent/voiceagent/internal/testenv"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// load returns a session that computes y from a matrix x.
func load(tb testing.TB, network func(g *graph.Graph, x string) string) (*onnx.Runtime, *onnx.Session) {
	tb.Helper()
	dir := filepath.Join(tb.TempDir(), "modèles 模型")
	if err := os.Mkdir(dir, 0o755); err != nil {
		tb.Fatal(err)
	}
	weights := must(os.Create(filepath.Join(dir, "weights")))
	g := graph.New(weights, "weights")
	g.Output("y", network(g, g.Input("x", graph.Float32, graph.Any, graph.Any)))
	path := filepath.Join(dir, "model.onnx")
	if err := errors.Join(weights.Close(), os.WriteFile(path, must(g.Model()), 0o644)); err != nil {
		tb.Fatal(err)
	}
	rt := must(onnx.Open(testenv.Store(tb).Runtime()))
	session := must(rt.Load(path))
	tb.Cleanup(session.Close)
	return rt, session
}

func run(ctx context.Context, rt *onnx.Runtime, s *onnx.Session, x []float32, rows int) ([]float32, error) {
	in := onnx.Tensors{"x": must(rt.Floats(x, rows, len(x)/rows))}
	defer in.Close()
	out, err := s.Run(ctx, in, "y")
	if err != nil {
		return nil, err
	}
	defer out.Close()
	return out["y"].AppendFloats(nil)
}

func affine(g *graph.Graph, x string) string {
	return g.Op("Add", nil, g.Op("MatMul", nil, x, g.Floats([]float32{1, 2, 3, 4}, 2, 2)), g.Floats([]float32{10, 20}, 2))
}

func TestRunsOverlap(t *testing.T) {
	rt, s := load(t, affine)
	var wg sync.WaitGroup
	for _, n := range []float32{0, 1, 2, 3, 4, 5} {
		wg.Go(func() {
			got, err := run(t.Context(), rt, s, []float32{n, 1}, 1)
			if want := []float32{n + 13, 2*n + 24}; err != nil || !slices.Equal(got, want) {
				t.Errorf("got %v, %v; want %v", got, err, want)
			}
		})
	}
	wg.Wait()
}

func TestMistakesAreErrors(t *testing.T) {
	rt, s := load(t, affine)
	if _, err := rt.Floats([]float32{1, 2, 3}, 2, 2); err == nil {
		t.Error("three values filled a 2 by 2 tensor")
	}
	ints := must(rt.Ints([]int64{1}, 1))
	defer ints.Close()
	if _, err := ints.AppendFloats(nil); err == nil {
		t.Error("integers were read as floats")
	}
	if _, err := run(t.Context(), rt, s, []float32{1, 2, 3}, 1); err == nil || !strings.Contains(err.Error(), "MatMul") {
		t.Errorf("got %v, want the library's complaint about MatMul", err)
	}
	s.Close()
	if _, err := run(t.Context(), rt, s, []float32{1, 2}, 1); !errors.Is(err, onnx.ErrClosed) {
		t.Errorf("got %v after Close", err)
	}
}

func TestContextEndsARun(t *testing.T) {
	const side = 1024
	rt, s := load(t, func(g *graph.Graph, x string) string {
		for range 1000 { // seconds of work on any processor
			x = g.Op("MatMul", nil, x, x)
		}
		return x
	})
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := run(ctx, rt, s, make([]float32, side*side), side); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v, want the context's error", err)
	}
	if got, err := run(t.Context(), rt, s, []float32{1}, 1); err != nil || got[0] != 1 {
		t.Errorf("the next run gave %v, %v", got, err)
	}
}

func TestUnusableLibraries(t *testing.T) {
	whole := must(os.ReadFile(testenv.Store(t).Runtime()))
	dir := t.TempDir()
	for name, content := range map[string][]byte{"empty": nil, "text": []byte("hello"), "cut short": whole[:1<<20]} {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, content, 0o755); err != nil {
			t.Fatal(err)
		}
		if err := onnx.Check(path); err == nil || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: got %v, want an error that names the file", name, err)
		}
	}
	for _, path := range []string{"", dir, filepath.Join(dir, "missing")} {
		if _, err := onnx.Open(path); err == nil {
			t.Errorf("%q opened", path)
		}
	}
}

// BenchmarkRun also reports how far the process grows, on Linux, which shows a leak.
func BenchmarkRun(b *testing.B) {
	rt, s := load(b, affine)
	resident := func() (pages int) {
		debug.FreeOSMemory()
		stat, _ := os.ReadFile("/proc/self/statm")
		_, _ = fmt.Sscan(string(stat), new(int), &pages)
		return pages * os.Getpagesize()
	}
	before := resident()
	for b.Loop() {
		must(run(b.Context(), rt, s, []float32{1, 2}, 1))
	}
	b.ReportMetric(float64(resident()-before)/1e6, "MB-grown")
}
