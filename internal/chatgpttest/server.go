// Package chatgpttest stands in, on one loopback port, for OpenAI's auth server
// and for the Responses backend of a ChatGPT plan.
//
// It refuses what they are known to refuse. A refusal that a correct client
// never earns is also kept as a violation, which fails the test. It shares no
// wire types with the client, so a mistake in those shows.
package chatgpttest

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/voiceagent/voiceagent/internal/double"
)

// The one account.
const (
	Email     = "user@example.com"
	AccountID = "7c1f04d2-5b3e-4a68-9d10-account00001"
	UserID    = "user-double0000000001"
)

const backendPath = "/backend-api/codex"

type obj = map[string]any

// A Route is one kind of request. That of a handler given to [Server.Handle] is its pattern.
type Route string

// The routes.
const (
	UserCode  Route = "usercode"
	Page      Route = "page" // where the user enters the code
	Poll      Route = "poll"
	Exchange  Route = "exchange"
	Refresh   Route = "refresh"
	Revoke    Route = "revoke"
	Responses Route = "responses"
	Catalog   Route = "catalog"
)

// Config scripts a [Server]. The zero value works. Callbacks may run concurrently.
type Config struct {
	// Chat answers a conversation, whose first message holds the instructions
	// with the role system. Nil answers "Hello there."
	Chat func(double.Conversation) double.Reply

	Models      []string      // those that the account may use; nil means Luna, Terra and Sol
	Plan        string        // empty means plus
	TokenLife   time.Duration // of the access tokens that it issues; zero means an hour
	AutoApprove bool          // each code counts as entered from its second poll
}

// A Request is the record of one request.
type Request struct {
	Route        Route
	Header       http.Header
	Fields       map[string]any      // the JSON body, if it is an object
	Conversation double.Conversation // of a valid request for a response
}

// A Server is a running double.
type Server struct {
	t      testing.TB
	config Config
	mux    *http.ServeMux
	http   *httptest.Server
	stop   context.CancelFunc

	mu       sync.Mutex
	requests []*Request
	faults   map[Route][]Fault
	issued   []string
	access   map[string]time.Time // when each good access token expires
	refresh  map[string]string    // why each refresh token is refused; empty while it is good
	devices  []*device
	serial   int
}

// New starts a Server for one test.
func New(t testing.TB, config Config) *Server {
	config.Plan, config.TokenLife = cmp.Or(config.Plan, "plus"), cmp.Or(config.TokenLife, time.Hour)
	if config.Models == nil {
		config.Models = []string{"gpt-5.6-luna", "gpt-5.6-terra", "gpt-5.6-sol"}
	}
	ctx, stop := context.WithCancel(context.Background())
	s := &Server{
		t: t, config: config, mux: http.NewServeMux(), stop: stop,
		faults: map[Route][]Fault{}, access: map[string]time.Time{}, refresh: map[string]string{},
	}
	s.routeAuth()
	s.mux.Handle("POST "+backendPath+"/responses", s.route(Responses, true, s.respond))
	s.mux.Handle("GET "+backendPath+"/models", s.route(Catalog, true, s.listModels))
	s.http = httptest.NewUnstartedServer(s.mux)
	s.http.Config.BaseContext = func(net.Listener) context.Context { return ctx }
	s.http.Start()
	t.Cleanup(s.Close)
	return s
}

// AuthURL returns the auth server's address.
func (s *Server) AuthURL() string { return s.http.URL }

// BaseURL returns the backend's address.
func (s *Server) BaseURL() string { return s.http.URL + backendPath }

// Env returns the variables, as NAME=VALUE, that point a process at the Server.
func (s *Server) Env() []string {
	return []string{"CHATGPT_AUTH_URL=" + s.AuthURL(), "CHATGPT_BASE_URL=" + s.BaseURL()}
}

// Close drops every connection and waits for the handlers. It may be called twice.
func (s *Server) Close() {
	s.stop()
	s.http.CloseClientConnections()
	s.http.Close()
}

// Handle serves a pattern under the backend's address, such as "POST /realtime/calls",
// to requests that have a good token. Its [Route] is the pattern.
func (s *Server) Handle(pattern string, handler http.Handler) {
	method, path, _ := strings.Cut(pattern, " ")
	s.mux.Handle(method+" "+backendPath+path, s.route(Route(pattern), true, func(x *exchange) { handler.ServeHTTP(x.w, x.r) }))
}

// Requests returns the requests to a route so far, refused ones included.
func (s *Server) Requests(route Route) (requests []Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, r := range s.requests {
		if r.Route == route {
			requests = append(requests, *r)
		}
	}
	return requests
}

// An exchange is one request on its way to an answer.
type exchange struct {
	*Server
	w      http.ResponseWriter
	r      *http.Request
	body   []byte
	record *Request
}

func (s *Server) route(route Route, guarded bool, answer func(*exchange)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if err != nil {
			return // a client that leaves in mid-upload has done nothing wrong
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		x := &exchange{Server: s, w: w, r: r, body: body, record: &Request{Route: route, Header: r.Header.Clone()}}
		_ = json.Unmarshal(body, &x.record.Fields) // each route checks its own body
		s.mu.Lock()
		s.requests = append(s.requests, x.record)
		s.mu.Unlock()

		if route != Page && (r.UserAgent() != "VoiceAgent" || r.Header.Get("Originator") != "voiceagent") {
			x.violate("the client does not name itself")
		} else if !guarded || x.authorized() {
			s.nextFault(route)(w, r, func(w http.ResponseWriter) {
				x.w = w
				answer(x)
			})
		}
	})
}

// authorized refuses the request unless its token is good.
func (x *exchange) authorized() bool {
	token, _ := strings.CutPrefix(x.r.Header.Get("Authorization"), "Bearer ")
	x.mu.Lock()
	expires := x.access[token]
	x.mu.Unlock()
	switch {
	case time.Now().After(expires):
		x.refuse(http.StatusUnauthorized, "token_expired", "Provided authentication token is expired. Please try signing in again.")
	case x.r.Header.Get("Chatgpt-Account-Id") != AccountID:
		x.violate("chatgpt-account-id is not the token's account")
	default:
		return true
	}
	return false
}

func (x *exchange) text(field string) string {
	text, _ := x.record.Fields[field].(string)
	return text
}

// wantJSON refuses a body that is not declared as JSON, or lacks one of the fields.
func (x *exchange) wantJSON(fields ...string) bool {
	if x.r.Header.Get("Content-Type") != "application/json" || slices.ContainsFunc(fields, func(f string) bool { return x.text(f) == "" }) {
		x.violate("the body must be JSON with %s", strings.Join(fields, ", "))
		return false
	}
	return true
}

func (x *exchange) refuse(status int, code, message string) {
	sendJSON(x.w, status, obj{"error": obj{"code": code, "type": "invalid_request_error", "message": message}})
}

// violate is a 400 that a correct client never meets.
func (x *exchange) violate(format string, args ...any) {
	detail := fmt.Sprintf(format, args...)
	x.t.Errorf("the ChatGPT double refused %s %s: %s", x.r.Method, x.r.URL.Path, detail)
	sendJSON(x.w, http.StatusBadRequest, obj{"detail": detail})
}

func sendJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the client may have left
}

func (s *Server) nextSerial() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.serial++
	return s.serial
}
