package extension_test

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/voiceagent/voiceagent/extension"
	"github.com/voiceagent/voiceagent/internal/browsertest"
	"github.com/voiceagent/voiceagent/internal/config"
	"github.com/voiceagent/voiceagent/internal/protocol"
	"github.com/voiceagent/voiceagent/internal/rpc"
)

type none = protocol.None

// A script plays the host: it records the extension's calls and says what the test tells it to.
type script struct {
	t *testing.T

	mu         sync.Mutex
	conn       *rpc.Conn
	calls      []string // each a method and its parameters as JSON
	watching   protocol.Watching
	values     map[string]string
	keys       map[string]string // masked, by provider
	needs      []protocol.Need
	speech     []protocol.SpeechModel
	installing bool
}

func newScript(t *testing.T) *script {
	return &script{t: t, keys: map[string]string{}, values: config.Settings{}.All(), speech: slices.Clone(speechModels)}
}

// start returns a browser, with fake devices, whose extension has greeted a script.
func start(t *testing.T) (*browsertest.Browser, *script) {
	t.Helper()
	s := newScript(t)
	b, _ := browsertest.Connect(t, browsertest.Options{Flags: map[string]any{
		"use-fake-device-for-media-stream": true,
		"screen-info":                      "{1366x768}", // the screen limits the popup's height
	}}, s.register)
	s.await("hello")
	return b, s
}

func (s *script) register(conn *rpc.Conn) {
	s.edit(func() { s.conn = conn })
	answer(s, protocol.Hello, func(context.Context, protocol.Greeting) (protocol.Welcome, error) {
		return protocol.Welcome{Build: extension.Build(), Status: protocol.Status{State: "off", Places: s.settings().Places}}, nil
	})
	answer(s, protocol.Watch, func(_ context.Context, w protocol.Watching) (none, error) {
		s.edit(func() { s.watching = w })
		return none{}, nil
	})
	answer(s, protocol.SettingsGet, func(context.Context, none) (protocol.Settings, error) { return s.settings(), nil })
	answer(s, protocol.SettingsSet, s.set)
	answer(s, protocol.KeySave, s.saveKey)
	answer(s, protocol.CatalogGet, s.catalog)
	for _, m := range []rpc.Method[none, none]{protocol.Ping, protocol.SessionStart, protocol.SessionStop} {
		answer(s, m, acknowledge)
	}
	answer(s, protocol.SessionMute, acknowledge)
	answer(s, protocol.SessionPush, acknowledge)
	answer(s, protocol.ApprovalAnswer, acknowledge)
	protocol.Focused.Handle(conn, func(n none) { s.record(protocol.Focused.Name, n) })
}

func acknowledge[P any](context.Context, P) (none, error) { return none{}, nil }

// answer handles a method on the newest connection, and records its calls.
func answer[P, R any](s *script, m rpc.Method[P, R], fn func(context.Context, P) (R, error)) {
	m.Handle(s.link(), func(ctx context.Context, params P) (R, error) {
		s.record(m.Name, params)
		return fn(ctx, params)
	})
}

func tell[P any](s *script, n rpc.Notification[P], params P) {
	s.t.Helper()
	if err := n.Send(s.link(), params); err != nil {
		s.t.Fatal(err)
	}
}

func call[P, R any](s *script, m rpc.Method[P, R], params P) R {
	s.t.Helper()
	result, err := m.Call(s.t.Context(), s.link(), params)
	if err != nil {
		s.t.Fatal(err)
	}
	return result
}

func (s *script) edit(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
}

func (s *script) link() (conn *rpc.Conn) {
	s.edit(func() { conn = s.conn })
	return conn
}

func (s *script) record(method string, params any) {
	text, _ := json.Marshal(params)
	s.edit(func() { s.calls = append(s.calls, method+" "+string(text)) })
}

// count returns how many recorded calls start with prefix.
func (s *script) count(prefix string) (n int) {
	s.edit(func() {
		n = len(slices.DeleteFunc(slices.Clone(s.calls), func(c string) bool { return !strings.HasPrefix(c, prefix) }))
	})
	return n
}

func (s *script) await(prefix string) {
	s.t.Helper()
	browsertest.Eventually(s.t, "the call "+prefix, func() bool { return s.count(prefix) > 0 })
}

func (s *script) awaitSetting(key, value string) {
	s.t.Helper()
	s.await(fmt.Sprintf(`settings.set {"key":%q,"value":%q}`, key, value))
}

func (s *script) awaitWatching(want protocol.Watching) {
	s.t.Helper()
	browsertest.Eventually(s.t, fmt.Sprintf("the views to want %+v", want), func() (ok bool) {
		s.edit(func() { ok = s.watching == want })
		return ok
	})
}

// show sends a spoken session's status, with the places that the settings imply unless it has its own.
func (s *script) show(status protocol.Status) {
	s.t.Helper()
	if status.Places == nil {
		status.Places = s.settings().Places
	}
	if status.State != "off" && status.State != "starting" {
		status.Transport = "webrtc"
	}
	tell(s, protocol.StatusChanged, status)
}

// change edits the settings as another process would.
func (s *script) change(edit func()) {
	s.t.Helper()
	s.edit(edit)
	tell(s, protocol.SettingsChanged, s.settings())
}

func (s *script) settings() (settings protocol.Settings) {
	s.edit(func() {
		settings = settingsFrom(maps.Clone(s.values), s.keys)
		settings.Needs, settings.Installing, settings.Speech = s.needs, s.installing, slices.Clone(s.speech)
	})
	return settings
}
