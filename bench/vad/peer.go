package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"os/exec"

	"github.com/voiceagent/voiceagent/bench/internal/python"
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
	interpreter, err := installPeer(ctx)
	if err != nil {
		return nil, fmt.Errorf("preparing WebRTC's detector: %w", err)
	}
	p := &peer{cmd: python.Command(ctx, interpreter, "-c", peerScript)}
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

func installPeer(ctx context.Context) (interpreter string, err error) {
	// Silero is wanted for its model, without PyTorch, so the rest is listed too.
	return python.Install(ctx, "detectors", "--no-deps", "webrtcvad-wheels==2.0.14.post1", "silero-vad==6.3",
		"numpy", "onnxruntime", "flatbuffers", "packaging", "protobuf")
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
