package browsertest

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/voiceagent/voiceagent/extension"
	"github.com/voiceagent/voiceagent/internal/protocol"
	"github.com/voiceagent/voiceagent/internal/rpc"
)

// relayVariable turns the test binary, started by the browser as its native
// host, into a pipe to the test that is running.
const relayVariable = "VOICEAGENT_TEST_RELAY"

func init() {
	address := os.Getenv(relayVariable)
	if address == "" {
		return
	}
	if test, err := net.Dial("tcp", address); err == nil {
		go func() {
			_, _ = io.Copy(test, os.Stdin)
			_ = test.Close()
		}()
		_, _ = io.Copy(os.Stdout, test)
	}
	os.Exit(0)
}

// Connect starts a browser whose extension talks to the test itself, for
// testing one part of the host. It fills in o.Extension and an empty o.Profile, answers
// the extension's greeting, and lets register, if not nil, add or replace handlers.
func Connect(t testing.TB, o Options, register func(*rpc.Conn)) (*Browser, *rpc.Conn) {
	t.Helper()
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	must(t, err)
	defer listener.Close()

	if o.Profile == "" {
		o.Profile = TempDir(t)
	}
	o.Extension = t.TempDir()
	WriteExtension(t, o.Extension, nil)
	registerRelay(t, o.Profile, listener.Addr().String())

	b := Launch(t, o)
	must(t, listener.SetDeadline(time.Now().Add(patience)))
	stream, err := listener.Accept()
	must(t, err)

	conn := rpc.NewConn(stream)
	protocol.Hello.Handle(conn, func(context.Context, protocol.Greeting) (protocol.Welcome, error) {
		return protocol.Welcome{Build: extension.Build(), Status: protocol.Status{State: "off", Places: []protocol.Place{}}}, nil
	})
	protocol.Ping.Handle(conn, func(_ context.Context, none protocol.None) (protocol.None, error) { return none, nil })
	if register != nil {
		register(conn)
	}
	var served sync.WaitGroup
	served.Go(func() { _ = conn.Run(t.Context()) }) // a broken link fails the test's own calls
	t.Cleanup(served.Wait)
	return b, conn
}

// TempDir is t.TempDir for a profile, which the browser's helper processes may
// still be writing to when the test ends.
func TempDir(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	t.Cleanup(func() {
		Eventually(t, "the profile's removal", func() bool { return os.RemoveAll(dir) == nil })
	})
	return dir
}

func registerRelay(t testing.TB, profile, address string) {
	t.Helper()
	self, err := os.Executable()
	must(t, err)
	launcher := filepath.Join(profile, "relay")
	write(t, launcher, fmt.Appendf(nil, "#!/bin/sh\n%s=%s exec '%s'\n", relayVariable, address, self))
	manifest, err := json.Marshal(map[string]any{
		"name": protocol.HostName, "description": "test relay", "type": "stdio",
		"path": launcher, "allowed_origins": []string{Origin + "/"},
	})
	must(t, err)
	write(t, filepath.Join(profile, "NativeMessagingHosts", protocol.HostName+".json"), manifest)
}

func write(t testing.TB, path string, content []byte) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, content, 0o700))
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
