package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"time"

	"github.com/voiceagent/voiceagent/internal/audio"
)

//go:embed peer.py
var peerScript string

// The converter needs the last two. The first has the API that peer.py calls.
var requirements = []string{"faster-whisper==1.2.1", "transformers<5", "torch"}

// baseRevision is the one that the models folder is filled from.
const baseRevision = "e37978b90ca9030d5170a5c07aadb050351a65bb"

// A peer is faster-whisper in a process of its own.
type peer struct {
	cmd *exec.Cmd
	in  io.WriteCloser
	out *json.Decoder
}

func startPeer(ctx context.Context) (*peer, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	dir := filepath.Join(cache, "voiceagent-bench", "faster-whisper")
	python, model, err := preparePeer(ctx, dir)
	if err != nil {
		return nil, fmt.Errorf("preparing faster-whisper in %s: %w", dir, err)
	}
	p := &peer{cmd: command(ctx, python, "-c", peerScript, model, strconv.Itoa(runtime.GOMAXPROCS(0)))}
	if p.in, err = p.cmd.StdinPipe(); err != nil {
		return nil, err
	}
	out, err := p.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	p.out = json.NewDecoder(out)
	return p, p.cmd.Start()
}

func preparePeer(ctx context.Context, dir string) (python, model string, err error) {
	bin := filepath.Join(dir, "venv", "bin")
	if runtime.GOOS == "windows" {
		bin = filepath.Join(dir, "venv", "Scripts")
	}
	python, model = filepath.Join(bin, "python"), filepath.Join(dir, baseRevision)
	if _, err := os.Stat(model); err == nil {
		return python, model, nil
	}
	log.Println("Installing faster-whisper and converting the weights, this once.")
	for _, step := range [][]string{
		{"python3", "-m", "venv", filepath.Dir(bin)},
		append([]string{python, "-m", "pip", "install", "--quiet"}, requirements...),
		{
			filepath.Join(bin, "ct2-transformers-converter"), "--model", "openai/whisper-base", "--revision", baseRevision,
			"--quantization", "int8", "--copy_files", "tokenizer.json", "preprocessor_config.json",
			"--force", "--output_dir", model + ".partial",
		},
	} {
		if err := command(ctx, step...).Run(); err != nil {
			return "", "", fmt.Errorf("%s: %w", step[0], err)
		}
	}
	return python, model, os.Rename(model+".partial", model)
}

func command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.Env = append(os.Environ(), "ORT_DISABLE_TELEMETRY=1", "HF_HUB_DISABLE_TELEMETRY=1")
	cmd.Stderr = os.Stderr
	return cmd
}

// transcribe returns the time as the peer measured it, without the pipe's.
func (p *peer) transcribe(_ context.Context, samples []int16) (string, time.Duration, error) {
	if err := json.NewEncoder(p.in).Encode(audio.Bytes(samples)); err != nil {
		return "", 0, fmt.Errorf("writing to faster-whisper: %w", err)
	}
	var reply struct {
		Text        string        `json:"text"`
		Nanoseconds time.Duration `json:"nanoseconds"`
	}
	if err := p.out.Decode(&reply); err != nil {
		return "", 0, fmt.Errorf("reading from faster-whisper: %w", err)
	}
	return reply.Text, reply.Nanoseconds, nil
}

func (p *peer) close() {
	p.in.Close()
	_ = p.cmd.Wait() // it has printed its own error
}
