package protocol

import "github.com/voiceagent/voiceagent/internal/rpc"

// The messages of a GPT-Live call, which shares the devices of an open audio
// link. The browser keeps one call, and ignores messages about any other.
var (
	// CallOffer replaces any call with a new one, and returns its WebRTC offer,
	// which is empty if the browser has no network interface to make one from.
	CallOffer = method[CallID, SDP](Extension, "call.offer", rpc.Urgent)

	// CallAnswer completes the handshake.
	CallAnswer = method[CallSDP, None](Extension, "call.answer", rpc.Urgent)

	// CallHangUp ends the call.
	CallHangUp = method[CallID, None](Extension, "call.hangUp", rpc.Urgent)

	CallConnect = notification[CallAudio](Extension, "call.connect")
	CallSend    = notification[CallEvent](Extension, "call.send")
	CallChanged = notification[CallNews](Host, "call.changed")

	// SessionSwitch moves to the engine of Problem.Alternative, and starts a session with it.
	SessionSwitch = method[None, None](Host, "session.switch", rpc.Urgent)
)

// A CallID names a call.
type CallID struct {
	ID string `json:"id"`
}

// CallSDP is the service's answer to a call's offer.
type CallSDP struct {
	ID  string `json:"id"`
	SDP string `json:"sdp"`
}

// CallAudio says which of the devices a call is connected to. At first it has neither.
type CallAudio struct {
	ID         string `json:"id"`
	Microphone bool   `json:"microphone"`
	Speaker    bool   `json:"speaker"`
}

// A CallEvent is JSON for the call's data channel.
type CallEvent struct {
	ID    string `json:"id"`
	Event string `json:"event"`
}

// CallNews is an event from the data channel, the start or end of the service's voice, or the call's loss.
type CallNews struct {
	ID    string `json:"id"`
	Kind  string `json:"kind" enum:"event,sound,silence,lost"`
	Event string `json:"event,omitempty"`
}
