// Package livetest stands in for GPT-Live. Its calls are real WebRTC on
// loopback, with audio both ways. It finds the caller's turns in that audio,
// takes their words from the test, and speaks as a tone.
//
// It refuses what the service is known to refuse. A refusal that a correct client
// never earns also fails the test. It shares no wire types with the client.
package livetest

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/voiceagent/voiceagent/internal/chatgpttest"
)

// Route is that of the requests for calls.
const Route chatgpttest.Route = "POST /realtime/calls"

const (
	maxItems      = 128
	maxItemTokens = 8192
	bytesPerToken = 4
)

var (
	models = []string{"gpt-live-1-codex", "gpt-live-1.1-codex"}
	voices = []string{"cove", "arbor", "breeze", "ember", "juniper", "maple", "sol", "spruce", "vale"}
)

// A Reply is what the voice model does with a turn. Either part may be empty.
type Reply struct {
	Say, Delegate string
}

// A Server takes calls.
type Server struct {
	t     testing.TB
	reply func(words string) Reply

	mu    sync.Mutex
	calls []*Call
	words string // of the caller's next turn
}

// New has backend take calls. reply answers what is said or typed on them.
func New(t testing.TB, backend *chatgpttest.Server, reply func(words string) Reply) *Server {
	s := &Server{t: t, reply: reply}
	backend.Handle(string(Route), http.HandlerFunc(s.create))
	t.Cleanup(func() {
		for _, c := range s.Calls() {
			c.Drop()
		}
	})
	return s
}

// Calls returns every call that has been answered.
func (s *Server) Calls() []*Call {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.calls)
}

// Expect gives the words of the next speech that a call hears. Other speech has none.
func (s *Server) Expect(words string) { s.swapWords(words) }

// Expecting reports whether those words have yet to be heard.
func (s *Server) Expecting() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.words != ""
}

func (s *Server) swapWords(words string) (old string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	old, s.words = s.words, words
	return old
}

// A Session is what a caller asked for.
type Session struct {
	Model, Instructions string
	Audio               struct{ Output struct{ Voice string } }
	Delegation          struct{ Type string }
	Items               []struct {
		Type, Role string
		Content    []part
	} `json:"initial_items"`
}

type part struct{ Type, Text string }

func (s *Server) create(w http.ResponseWriter, r *http.Request) {
	var body struct {
		SDP     string
		Session Session
	}
	decoder := json.NewDecoder(r.Body)
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&body)
	switch query, session := r.URL.Query(), body.Session; {
	case r.Header.Get("Openai-Alpha") != "quicksilver=v2", query.Get("intent") != "quicksilver", query.Get("architecture") != "avas":
		s.violate(w, "invalid_request", "the alpha header or the query is missing")
	case r.Header.Get("Content-Type") != "application/json", err != nil:
		s.violate(w, "invalid_request", fmt.Sprint("the body is not a call in JSON: ", err))
	case !strings.Contains(body.SDP, "m=audio"):
		s.violate(w, "invalid_offer", "the offer has no audio section")
	case !slices.Contains(models, session.Model), !slices.Contains(voices, session.Audio.Output.Voice):
		refuse(w, http.StatusForbidden, "forbidden", "Voice session access denied")
	default:
		s.answer(w, body.SDP, session)
	}
}

func (s *Server) answer(w http.ResponseWriter, offer string, session Session) {
	fault := session.fault()
	if fault != "" {
		s.t.Errorf("the GPT-Live double will never start this call: %s", fault)
	}
	c, answer, err := newCall(s, offer, session, fault == "")
	if err != nil {
		s.violate(w, "invalid_offer", err.Error())
		return
	}
	s.mu.Lock()
	s.calls = append(s.calls, c)
	w.Header().Set("Location", fmt.Sprint("/v1/realtime/calls/rtc_", len(s.calls)))
	s.mu.Unlock()
	w.WriteHeader(http.StatusCreated)
	_, _ = io.WriteString(w, answer) // the caller may have left
}

// fault says what is wrong with a session, which the service answers and then never starts.
func (s Session) fault() string {
	size := 0
	for _, item := range s.Items {
		kind := map[string]string{"user": "input_text", "developer": "input_text", "assistant": "output_text"}[item.Role]
		if item.Type != "message" || kind == "" || len(item.Content) == 0 || item.Content[0].Type != kind {
			return fmt.Sprintf("a bad item: %+v", item)
		}
		size += len(item.Content[0].Text)
	}
	switch {
	case s.Delegation.Type != "client":
		return "delegation is not to the client"
	case len(s.Items) > maxItems, size > maxItemTokens*bytesPerToken:
		return "too many initial items"
	default:
		return ""
	}
}

func (s *Server) violate(w http.ResponseWriter, code, message string) {
	s.t.Errorf("the GPT-Live double refused a call: %s", message)
	refuse(w, http.StatusBadRequest, code, message)
}

func refuse(w http.ResponseWriter, status int, code, message string) {
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(obj{"error": obj{"type": "invalid_request_error", "code": code, "message": message}})
}

type obj = map[string]any
