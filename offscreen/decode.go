package offscreen

import (
	"fmt"
	"slices"

	"github.com/pion/opus"
	"github.com/pion/rtp"
	"github.com/pion/webrtc/v4"

	"github.com/voiceagent/voiceagent/internal/audio"
)

const (
	maxPacketBytes   = 1500
	maxPacketSamples = audio.MicrophoneRate * 120 / 1000 // Opus allows 120 ms
)

// decode passes the track's audio to captured until it fails, and returns why.
func decode(track *webrtc.TrackRemote, captured func([]int16)) error {
	decoder, err := opus.NewDecoderWithOutput(audio.MicrophoneRate, 1)
	if err != nil {
		return err
	}
	var packet rtp.Packet
	raw, samples := make([]byte, maxPacketBytes), make([]int16, maxPacketSamples)
	for {
		n, _, err := track.Read(raw)
		if err != nil {
			return fmt.Errorf("reading the microphone's track: %w", err)
		}
		if err := packet.Unmarshal(raw[:n]); err != nil {
			return fmt.Errorf("unreadable RTP packet: %w", err)
		}
		if len(packet.Payload) == 0 {
			continue // the browser probes for bandwidth with padding
		}
		if n, err = decoder.DecodeToInt16(packet.Payload, samples); err != nil {
			return fmt.Errorf("unreadable Opus packet: %w", err)
		}
		captured(slices.Clone(samples[:n]))
	}
}
