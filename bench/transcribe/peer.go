package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"os/exec"
	"runtime"
	"strconv"
	"time"

	"github.com/voiceagent/voiceagent/bench/internal/python"
	"github.com/voiceagent/voiceagent/internal/audio"
)

//go:embed peer.py
var peerScript string

// A peer is faster-whisper in a process of its own.
type peer struct {
	cmd *exec.Cmd
	in  io.WriteCloser
	out *json.Decoder
}

func startPeer(ctx context.Context) (*peer, error) {
	interpreter, model, err := python.FasterWhisper(ctx)
	if err != nil {
		return nil, fmt.Errorf("preparing faster-whisper: %w", err)
	}
	p := &peer{cmd: python.Command(ctx, interpreter, "-c", peerScript, model, strconv.Itoa(runtime.GOMAXPROCS(0)))}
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
