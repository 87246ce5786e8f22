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

	"github.com/voiceagent/voiceagent/internal/audio"
)

//go:embed detectors.py
var peerScript string

const webRTCModes = 4

// A peer is WebRTC's detector and Silero, in a process of their own.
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
	dir := filepath.Join(cache, "voiceagent-bench", "webrtcvad")
	python, err := preparePeer(ctx, dir)
	if err != nil {
		return nil, fmt.Errorf("preparing WebRTC's detector in %s: %w", dir, err)
	}
	p := &peer{cmd: command(ctx, python, "-c", peerScript)}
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

func preparePeer(ctx context.Context, dir string) (python string, err error) {
	python, ready := filepath.Join(dir, "bin", "python"), filepath.Join(dir, "ready")
	if runtime.GOOS == "windows" {
		python = filepath.Join(dir, "Scripts", "python")
	}
	if _, err := os.Stat(ready); err == nil {
		return python, nil
	}
	log.Println("Installing WebRTC's detector and Silero, this once.")
	for _, step := range [][]string{
		{"python3", "-m", "venv", dir},
		{python, "-m", "pip", "install", "--quiet", "webrtcvad-wheels==2.0.14.post1", "numpy", "onnxruntime"},
		{python, "-m", "pip", "install", "--quiet", "--no-deps", "silero-vad==6.3"}, // for its model, without PyTorch
	} {
		if err := command(ctx, step...).Run(); err != nil {
			return "", fmt.Errorf("%s: %w", step[0], err)
		}
	}
	return python, os.WriteFile(ready, nil, 0o600)
}

func command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.Env = append(os.Environ(), "ORT_DISABLE_TELEMETRY=1")
	cmd.Stderr = os.Stderr
	return cmd
}

func (p *peer) silero(samples []int16) (m marks, err error) {
	err = p.ask("silero", samples, &m)
	return m, err
}

func (p *peer) webRTC(samples []int16) (modes [webRTCModes]marks, err error) {
	err = p.ask("webrtc", samples, &modes)
	return modes, err
}

func (p *peer) ask(detector string, samples []int16, reply any) error {
	if err := json.NewEncoder(p.in).Encode([]any{detector, audio.Bytes(samples)}); err != nil {
		return fmt.Errorf("writing to %s: %w", detector, err)
	}
	if err := p.out.Decode(reply); err != nil {
		return fmt.Errorf("reading from %s: %w", detector, err)
	}
	return nil
}

func (p *peer) close() {
	p.in.Close()
	_ = p.cmd.Wait() // it has printed its own error
}
