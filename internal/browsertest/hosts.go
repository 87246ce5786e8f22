package browsertest

import (
	"bytes"
	"net"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/voiceagent/voiceagent/extension"
	"github.com/voiceagent/voiceagent/internal/protocol"
	"github.com/voiceagent/voiceagent/internal/rpc"
)

// Hosts plays every host that a browser starts, one after another.
type Hosts struct {
	t       testing.TB
	profile string
	address string

	mu      sync.Mutex
	streams []net.Conn
	conns   []*rpc.Conn
}

// ConnectEach is [Connect] for tests in which the link is lost and made again.
// It answers nothing itself: register sees each connection before it is served.
// A profile or an extension folder already named in o is used.
func ConnectEach(t testing.TB, o Options, register func(*rpc.Conn)) (*Browser, *Hosts) {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	if o.Profile == "" {
		o.Profile = TempDir(t)
	}
	if o.Extension == "" {
		o.Extension = t.TempDir()
		WriteExtension(t, o.Extension, nil)
	}
	h := &Hosts{t: t, profile: o.Profile, address: listener.Addr().String()}
	h.Register()

	var served sync.WaitGroup
	served.Go(func() {
		for {
			stream, err := listener.Accept()
			if err != nil {
				return
			}
			conn := rpc.NewConn(stream)
			register(conn)
			h.mu.Lock()
			h.streams, h.conns = append(h.streams, stream), append(h.conns, conn)
			h.mu.Unlock()
			served.Go(func() { _ = conn.Run(t.Context()) }) // a broken link fails the test's own calls
		}
	})
	t.Cleanup(func() {
		_ = listener.Close()
		served.Wait()
	})
	return Launch(t, o), h
}

var extensionFiles = sync.OnceValues(extension.Files)

// WriteExtension writes the extension to dir, each file passing through edit unless that is nil.
func WriteExtension(t testing.TB, dir string, edit func([]byte) []byte) {
	t.Helper()
	files, err := extensionFiles()
	must(t, err)
	for name, content := range files {
		if edit != nil {
			content = edit(content)
		}
		write(t, filepath.Join(dir, name), content)
	}
}

// Started returns how many hosts the browser has started.
func (h *Hosts) Started() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return len(h.conns)
}

// Await waits for the nth host, counting from 1.
func (h *Hosts) Await(n int) *rpc.Conn {
	h.t.Helper()
	Eventually(h.t, "the browser to start a host", func() bool { return h.Started() >= n })
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.conns[n-1]
}

// Crash ends the newest host without a word.
func (h *Hosts) Crash() {
	h.mu.Lock()
	defer h.mu.Unlock()
	_ = h.streams[len(h.streams)-1].Close()
}

// Register lets the browser find the host.
func (h *Hosts) Register() {
	h.t.Helper()
	registerRelay(h.t, h.profile, h.address)
}

// Unregister makes the browser's next attempt find no host.
func (h *Hosts) Unregister() {
	h.t.Helper()
	must(h.t, os.Remove(filepath.Join(h.profile, "NativeMessagingHosts", protocol.HostName+".json")))
}

// DeveloperMode turns Developer mode on in a new profile. Without it, Chromium
// disables an unpacked extension that reloads.
func DeveloperMode(t testing.TB, profile string) {
	t.Helper()
	write(t, filepath.Join(profile, "Default", "Preferences"), []byte(`{"extensions":{"ui":{"developer_mode":true}}}`))
}

// AsOlderBuild is an edit for [WriteExtension] that makes the extension claim the build "older".
func AsOlderBuild(content []byte) []byte {
	return bytes.ReplaceAll(content, []byte(extension.Build()), []byte("older"))
}
