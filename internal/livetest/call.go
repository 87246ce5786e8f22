package livetest

import (
	"context"
	"io"
	"net"
	"slices"
	"sync"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/logging"
	"github.com/pion/webrtc/v4"
)

// A Call is one connection.
type Call struct {
	Session Session

	server  *Server
	peer    *webrtc.PeerConnection
	began   time.Time
	stop    context.CancelFunc
	workers sync.WaitGroup

	mu          sync.Mutex
	events      *webrtc.DataChannel // nil until the call starts
	record      Record
	delegations []string
	ear         ear
	mouth       mouth
}

// A Record is what has happened on a call.
type Record struct {
	Started, Paused, Closed bool

	Received      time.Duration // of audio from the caller, silence included
	Heard         time.Duration // of sound in that
	Interruptions int
	Commentary    []string
	Said          []string // each turn of the voice's, once it is over
}

// Record returns the call's record so far.
func (c *Call) Record() Record {
	c.mu.Lock()
	defer c.mu.Unlock()
	r := c.record
	r.Commentary, r.Said = slices.Clone(r.Commentary), slices.Clone(r.Said)
	return r
}

// Drop cuts the call off with no event. It may be called twice.
func (c *Call) Drop() {
	c.stop()
	_ = c.peer.GracefulClose() // the caller may have closed it
	c.workers.Wait()
}

var pcmu = webrtc.RTPCodecCapability{MimeType: webrtc.MimeTypePCMU, ClockRate: rate}

// newPeer returns a connection that only answers, and only on loopback.
func newPeer() (*webrtc.PeerConnection, error) {
	settings := webrtc.SettingEngine{LoggerFactory: &logging.DefaultLoggerFactory{Writer: io.Discard}}
	settings.SetLite(true)
	settings.SetNetworkTypes([]webrtc.NetworkType{webrtc.NetworkTypeUDP4})
	settings.SetIncludeLoopbackCandidate(true)
	settings.SetIPFilter(net.IP.IsLoopback)
	settings.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	var media webrtc.MediaEngine
	if err := media.RegisterCodec(webrtc.RTPCodecParameters{RTPCodecCapability: pcmu}, webrtc.RTPCodecTypeAudio); err != nil {
		return nil, err
	}
	return webrtc.NewAPI(webrtc.WithSettingEngine(settings), webrtc.WithMediaEngine(&media)).NewPeerConnection(webrtc.Configuration{})
}

func newCall(s *Server, offer string, session Session, starts bool) (_ *Call, answer string, err error) {
	peer, err := newPeer()
	if err != nil {
		return nil, "", err
	}
	ctx, stop := context.WithCancel(context.Background())
	c := &Call{Session: session, server: s, peer: peer, began: time.Now(), stop: stop}
	peer.OnTrack(func(track *webrtc.TrackRemote, _ *webrtc.RTPReceiver) { c.listen(track) })
	peer.OnDataChannel(func(channel *webrtc.DataChannel) {
		if channel.Label() == "oai-events" && channel.Ordered() && starts {
			channel.OnMessage(func(message webrtc.DataChannelMessage) { c.receive(message.Data) })
			channel.OnOpen(func() { c.start(channel) })
		}
	})
	if answer, err = c.negotiate(ctx, offer); err != nil {
		c.Drop()
		return nil, "", err
	}
	return c, answer, nil
}

func (c *Call) negotiate(ctx context.Context, offer string) (string, error) {
	voice, err := webrtc.NewTrackLocalStaticSample(pcmu, "voice", "gpt-live")
	if err != nil {
		return "", err
	}
	if _, err := c.peer.AddTrack(voice); err != nil {
		return "", err
	}
	if err := c.peer.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeOffer, SDP: offer}); err != nil {
		return "", err
	}
	answer, err := c.peer.CreateAnswer(nil)
	if err != nil {
		return "", err
	}
	gathered := webrtc.GatheringCompletePromise(c.peer)
	if err := c.peer.SetLocalDescription(answer); err != nil {
		return "", err
	}
	<-gathered
	c.workers.Go(func() { c.speak(ctx, voice) })
	return c.peer.LocalDescription().SDP, nil
}
