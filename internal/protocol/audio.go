package protocol

import "github.com/voiceagent/voiceagent/internal/rpc"

var (
	// AudioOpen opens the microphone and the speaker, and returns a WebRTC offer.
	AudioOpen = method[AudioDevices, SDP](Extension, "audio.open", rpc.Urgent)

	// AudioAnswer completes the WebRTC handshake.
	AudioAnswer = method[SDP, None](Extension, "audio.answer", rpc.Urgent)

	// AudioRelay gives up on WebRTC: audio now travels in the notifications below.
	AudioRelay = method[None, None](Extension, "audio.relay", rpc.Urgent)

	// AudioSwitch moves an open link to other devices.
	AudioSwitch = method[AudioDevices, None](Extension, "audio.switch", rpc.Urgent)

	// AudioMute stops or resumes capture without releasing the microphone.
	AudioMute = method[Mute, None](Extension, "audio.mute", rpc.Urgent)

	// AudioClose releases both devices.
	AudioClose = method[None, None](Extension, "audio.close", rpc.Urgent)

	AudioCaptured = notification[PCM](Host, "audio.captured")
	AudioPlay     = notification[PCM](Extension, "audio.play")
	AudioFlush    = notification[None](Extension, "audio.flush")
	AudioPlayed   = notification[Playhead](Host, "audio.played")

	// AudioChanged reports that a device went away.
	AudioChanged = notification[AudioChange](Host, "audio.changed")
)

// AudioDevices names devices by the browser's ids. Empty means the default.
type AudioDevices struct {
	Input  string `json:"input"`
	Output string `json:"output"`
}

// SDP is a WebRTC session description.
type SDP struct {
	SDP string `json:"sdp"`
}

// PCM is mono 16-bit little-endian audio: 16 kHz captured, 24 kHz played.
type PCM struct {
	Data []byte `json:"data"`
}

// A Playhead counts the samples played or flushed since the link opened.
type Playhead struct {
	Samples int64 `json:"samples"`
}

// An AudioChange tells the user what happened to a device.
type AudioChange struct {
	Message string `json:"message"`
	Lost    bool   `json:"lost"` // no microphone is left, so the link is over
}
