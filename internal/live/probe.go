package live

import (
	"context"
	"io"
	"sync/atomic"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/logging"
	"github.com/pion/webrtc/v4"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/internal/remote"
)

// farewellTime is how long the service has to confirm the end of a probe.
const farewellTime = time.Second

// Probe places a call from this process, with no microphone, and hangs up once it has started.
func Probe(ctx context.Context, service Service) error {
	settings := webrtc.SettingEngine{LoggerFactory: &logging.DefaultLoggerFactory{Writer: io.Discard}}
	settings.SetIncludeLoopbackCandidate(true)
	settings.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	peer, err := webrtc.NewAPI(webrtc.WithSettingEngine(settings)).NewPeerConnection(webrtc.Configuration{})
	if err != nil {
		return err
	}
	defer func() { _ = peer.GracefulClose() }() // the outcome is known by then
	if _, err := peer.AddTrack(silence{}); err != nil {
		return err
	}
	events, err := peer.CreateDataChannel("oai-events", nil)
	if err != nil {
		return err
	}

	probing, end := context.WithCancelCause(ctx)
	defer end(nil)
	probing, cancel := context.WithTimeoutCause(probing, startTime, errNoStart)
	defer cancel()
	var started atomic.Bool
	events.OnMessage(func(message webrtc.DataChannelMessage) {
		switch e := parse(message.Data); {
		case e.showsStart():
			started.Store(true)
			_ = events.SendText(string(order{Type: "session.close"}.encode())) // closing the connection ends it too
			time.AfterFunc(farewellTime, cancel)
		case e.Type == "session.closed":
			end(errNoStart)
		case e.Type == "error":
			end(notStarted(e))
		}
	})
	if err := handshake(probing, peer, service); err != nil {
		if ctx.Err() == nil && probing.Err() != nil {
			return errNoAnswer
		}
		return err
	}
	switch <-probing.Done(); {
	case started.Load():
		return nil
	case ctx.Err() == nil && peer.ConnectionState() != webrtc.PeerConnectionStateConnected:
		return errNoPath
	default:
		return context.Cause(probing)
	}
}

// silence is a microphone that sends nothing, in whichever codec is agreed.
type silence struct{}

func (silence) Bind(c webrtc.TrackLocalContext) (webrtc.RTPCodecParameters, error) {
	if codecs := c.CodecParameters(); len(codecs) > 0 {
		return codecs[0], nil
	}
	return webrtc.RTPCodecParameters{}, webrtc.ErrUnsupportedCodec
}

func (silence) Unbind(webrtc.TrackLocalContext) error { return nil }
func (silence) ID() string                            { return "microphone" }
func (silence) RID() string                           { return "" }
func (silence) StreamID() string                      { return "probe" }
func (silence) Kind() webrtc.RTPCodecType             { return webrtc.RTPCodecTypeAudio }

func handshake(ctx context.Context, peer *webrtc.PeerConnection, service Service) error {
	offer, err := peer.CreateOffer(nil)
	if err != nil {
		return err
	}
	gathered := webrtc.GatheringCompletePromise(peer)
	if err := peer.SetLocalDescription(offer); err != nil {
		return err
	}
	select {
	case <-gathered:
	case <-ctx.Done():
		return ctx.Err()
	}
	answer, err := service.Exchange(ctx, peer.LocalDescription().SDP, Opening{Instructions: "Say nothing."})
	if err != nil {
		return err
	}
	if peer.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeAnswer, SDP: answer}) != nil {
		return remote.Errorf(engine.Unavailable, "ChatGPT's answer to the call cannot be used. Look for a newer VoiceAgent.")
	}
	return nil
}
