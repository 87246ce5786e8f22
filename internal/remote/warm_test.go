package remote_test

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/voiceagent/voiceagent/internal/remote"
)

// A network is an in-memory route to one server, on virtual time.
type network struct {
	accepted chan net.Conn
	epoch    atomic.Int32 // what is written to a connection from an earlier one is lost
	dials    atomic.Int32
	closing  sync.Once
}

func (n *network) Addr() net.Addr { return &net.TCPAddr{} }

func (n *network) Close() error {
	n.closing.Do(func() { close(n.accepted) })
	return nil
}

func (n *network) Accept() (net.Conn, error) {
	if conn, ok := <-n.accepted; ok {
		return conn, nil
	}
	return nil, net.ErrClosed
}

type route struct {
	net.Conn
	network *network
	epoch   int32
}

func (r route) Write(p []byte) (int, error) {
	if r.epoch != r.network.epoch.Load() {
		return len(p), nil
	}
	return r.Conn.Write(p)
}

// warmed returns a client with warm connections to a server that takes a second to answer.
func warmed(t *testing.T, http2 bool) (*remote.Client, *network) {
	n := &network{accepted: make(chan net.Conn)}
	server := &httptest.Server{Listener: n, EnableHTTP2: http2, TLS: &tls.Config{SessionTicketsDisabled: true}}
	server.Config = &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/probe" {
			select {
			case <-time.After(time.Second):
			case <-r.Context().Done():
			}
		}
		_, _ = io.WriteString(w, "{}")
	})}
	server.StartTLS()
	t.Cleanup(server.Close)

	transport := remote.NewTransport()
	transport.Proxy = nil
	transport.TLSClientConfig = server.Client().Transport.(*http.Transport).TLSClientConfig
	transport.TLSClientConfig.ServerName = "example.com" // the test certificate's
	transport.DialContext = func(context.Context, string, string) (net.Conn, error) {
		near, far := net.Pipe()
		n.dials.Add(1)
		n.accepted <- far
		return route{near, n, n.epoch.Load()}, nil
	}
	c := connect(t, "https://example.invalid", &http.Client{Transport: transport})
	if err := c.Warm(t.Context(), "probe"); err != nil {
		t.Fatal(err)
	}
	synctest.Wait()
	return c, n
}

func overBothProtocols(t *testing.T, test func(*testing.T, *remote.Client, *network)) {
	for name, http2 := range map[string]bool{"HTTP1": false, "HTTP2": true} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				c, n := warmed(t, http2)
				test(t, c, n)
			})
		})
	}
}

func getWithin(t *testing.T, c *remote.Client, limit time.Duration) error {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	defer time.AfterFunc(limit, cancel).Stop()
	defer synctest.Wait()
	return c.Get(ctx, "thing", 100, new(any))
}

func TestWarmConnectionsCarryAWholeTurn(t *testing.T) {
	overBothProtocols(t, func(t *testing.T, c *remote.Client, n *network) {
		warm := n.dials.Load()
		for range 10 {
			time.Sleep(30 * time.Second)
			if err := c.Warm(t.Context(), "probe"); err != nil {
				t.Fatal(err)
			}
		}
		var turn sync.WaitGroup
		for range 4 {
			turn.Go(func() {
				if err := get(t, c); err != nil {
					t.Error(err)
				}
			})
		}
		turn.Wait()
		if got := n.dials.Load(); got != warm {
			t.Errorf("%d connections were opened after the first %d", got-warm, warm)
		}
	})
}

func TestWarmReplacesDeadConnections(t *testing.T) {
	overBothProtocols(t, func(t *testing.T, c *remote.Client, n *network) {
		n.epoch.Add(1)
		if err := c.Warm(t.Context(), "probe"); err != nil {
			t.Fatal(err)
		}
		if err := getWithin(t, c, 2*time.Second); err != nil {
			t.Error(err)
		}
	})
}

func TestRetryAfterAStallAvoidsDeadConnections(t *testing.T) {
	overBothProtocols(t, func(t *testing.T, c *remote.Client, n *network) {
		n.epoch.Add(1)
		if err := getWithin(t, c, 8*time.Second); !errors.Is(err, context.Canceled) {
			t.Fatalf("got %v over a dead connection", err)
		}
		if err := getWithin(t, c, 2*time.Second); err != nil {
			t.Error(err)
		}
	})
}

func TestInterruptionKeepsOtherConnections(t *testing.T) {
	overBothProtocols(t, func(t *testing.T, c *remote.Client, n *network) {
		warm := n.dials.Load()
		if err := getWithin(t, c, 300*time.Millisecond); !errors.Is(err, context.Canceled) {
			t.Fatalf("got %v, want the context's error", err)
		}
		if err := get(t, c); err != nil || n.dials.Load() != warm {
			t.Errorf("got %v, on %d new connections", err, n.dials.Load()-warm)
		}
	})
}

func TestWarmAsksOnceOverHTTP2(t *testing.T) {
	var requests atomic.Int32
	s := httptest.NewUnstartedServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { requests.Add(1) }))
	s.EnableHTTP2 = true
	s.StartTLS()
	defer s.Close()
	transport := remote.NewTransport()
	transport.TLSClientConfig = s.Client().Transport.(*http.Transport).TLSClientConfig
	if err := connect(t, s.URL, &http.Client{Transport: transport}).Warm(t.Context(), "probe"); err != nil || requests.Load() != 1 {
		t.Errorf("got %v after %d requests, want one", err, requests.Load())
	}
}
