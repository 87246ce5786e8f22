package remote_test

import (
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/engine/enginetest"
	"github.com/voiceagent/voiceagent/internal/remote"
)

const key = "hunter2-secret"

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func connect(t *testing.T, address string, via *http.Client) *remote.Client {
	t.Helper()
	c, err := remote.New(remote.Service{Name: "Acme", URL: address, Key: key, KeyAdvice: "Get a key.", CreditAdvice: "Add credit."}, via)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.CloseIdle)
	return c
}

func serve(t *testing.T, handler http.HandlerFunc) string {
	s := httptest.NewServer(handler)
	t.Cleanup(s.Close)
	return s.URL
}

func get(t *testing.T, c *remote.Client) error { return c.Get(t.Context(), "thing", 1<<20, new(any)) }

func TestFailuresAreSortedAndExplained(t *testing.T) {
	for _, c := range []struct {
		status int
		body   string
		kind   engine.Kind
		says   string
	}{
		{401, `{"error":{"message":"Incorrect API key provided: hunt****cret"}}`, engine.BadKey, "API key. Get a key."},
		{400, `[{"error":{"message":"API key not valid. Please pass a valid API key."}}]`, engine.BadKey, "Get a key."},
		{402, `{"error":{"code":402,"message":"can only afford 12"}}`, engine.NoCredit, "Add credit."},
		{402, `{"error":{"metadata":{"reason":"in_flight_budget_exhausted"}}}`, engine.RateLimited, "balance is low"},
		{429, `{"error":{"code":"insufficient_quota"}}`, engine.NoCredit, "Add credit."},
		{429, `slow down`, engine.RateLimited, "slow down"},
		{400, `{"error":{"code":"context_length_exceeded"}}`, engine.Refused, "new conversation"},
		{400, `{"success":false,"error":{"name":"ZodError","message":"bad\nvoice\u001b[31m"}}`, engine.Refused, "bad voice [31m"},
		{400, `{"error":{"message":"Provider returned error","metadata":{"raw":"no such voice"}}}`, engine.Refused, "no such voice"},
		{400, `{"error":{"message":"` + strings.Repeat("x", 295) + key + `"}}`, engine.Refused, "[key]"},
		{403, `{"error":"flagged"}`, engine.Refused, "flagged"},
		{404, `{"detail":"Model is not installed"}`, engine.Refused, "not installed"},
		{404, `{"error":{"message":"No endpoints found matching your data policy"}}`, engine.Refused, "privacy settings"},
		{422, `{"detail":[{"loc":["body","voice"],"msg":"Field required","input":"hunt"}]}`, engine.Refused, "voice: Field required"},
		{400, `{"detail":{"message":"Voice not found"}}`, engine.Refused, "Voice not found"},
		{408, ``, engine.Unavailable, "Try again"},
		{500, `Authorization: Bearer ` + key, engine.Unavailable, "Bearer [key]"},
		{502, `<html>` + strings.Repeat("hunt", 1<<20), engine.Unavailable, "Acme failed. Try"},
		{529, `{"error":null}`, engine.Unavailable, "Try again"},
		{200, `{"error":{"code":429,"message":"busy"}}`, engine.RateLimited, "busy"},
		{200, `{"error":{"code":"rate_limit_exceeded"}}`, engine.RateLimited, "rate"},
		{200, `{"error":{"code":"server_error","message":"gone"}}`, engine.Unavailable, "gone"},
		{200, `<html>Sign in to the Wi-Fi`, engine.Unavailable, "sign-in"},
		{200, `"` + strings.Repeat("a", 1<<20) + `"`, engine.Refused, "limit of 1 MiB"},
	} {
		t.Run(fmt.Sprintf("%d %.40s", c.status, c.body), func(t *testing.T) {
			err := get(t, connect(t, serve(t, func(w http.ResponseWriter, _ *http.Request) {
				w.WriteHeader(c.status)
				_, _ = io.WriteString(w, c.body)
			}), nil))
			_ = enginetest.WantError(t, err, c.kind, "Acme", c.says)
			for ; err != nil; err = errors.Unwrap(err) {
				if text := err.Error(); strings.Contains(text, "hunt") || len(text) > 600 {
					t.Errorf("the error is long or holds part of the key: %s", text)
				}
			}
		})
	}
}

func TestRetryAfter(t *testing.T) {
	for _, c := range []struct {
		header, body string
		want         time.Duration
	}{
		{"120", "", 2 * time.Minute},
		{"", `{"error":{"availability":{"retry_after":1.5}}}`, 1500 * time.Millisecond},
		{"Fri, 01 Jan 2100 00:00:00 GMT", "", 24 * time.Hour},
		{"-3", "", 0},
		{"NaN", "", 0},
	} {
		err := get(t, connect(t, serve(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Retry-After", c.header)
			http.Error(w, c.body, http.StatusTooManyRequests)
		}), nil))
		if got := enginetest.WantError(t, err, engine.RateLimited).RetryAfter; got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestRedirectsStayAtTheOrigin(t *testing.T) {
	var strayed atomic.Bool
	other := serve(t, func(http.ResponseWriter, *http.Request) { strayed.Store(true) })
	home := serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/away/thing":
			http.Redirect(w, r, other, http.StatusTemporaryRedirect)
		case "/moved/thing":
			http.Redirect(w, r, "/thing", http.StatusTemporaryRedirect)
		default:
			_, _ = io.WriteString(w, "{}")
		}
	})
	follows := &http.Client{Transport: remote.NewTransport()}
	_ = enginetest.WantError(t, get(t, connect(t, home+"/away", follows)), engine.Refused, "redirected")
	if strayed.Load() {
		t.Error("the request went to another server")
	}
	if err := get(t, connect(t, home+"/moved/", nil)); err != nil {
		t.Error(err)
	}
}

func TestBadSettingsAreNotQuoted(t *testing.T) {
	for _, c := range []struct {
		address, key string
		kind         engine.Kind
	}{
		{"", "", engine.NotSetUp},
		{"example.invalid/v1", "", engine.NotSetUp},
		{"ftp://example.invalid", "", engine.NotSetUp},
		{"https://me:hunter2@example.invalid", "", engine.NotSetUp},
		{"https://example.invalid?key=hunter2", "", engine.NotSetUp},
		{"https://example.invalid", "hunter2\r\nX: y", engine.BadKey},
		{"https://example.invalid", strings.Repeat("hunter2", 200), engine.BadKey},
	} {
		_, err := remote.New(remote.Service{Name: "Acme", URL: c.address, Key: c.key}, nil)
		if message := enginetest.WantError(t, err, c.kind, "Acme").Message; strings.Contains(message, "hunter2") {
			t.Errorf("the secret is in %q", message)
		}
	}
}

func TestUntrustedCertificate(t *testing.T) {
	s := httptest.NewUnstartedServer(http.NotFoundHandler())
	s.Config.ErrorLog = log.New(io.Discard, "", 0)
	s.StartTLS()
	defer s.Close()
	_ = enginetest.WantError(t, get(t, connect(t, s.URL, nil)), engine.Refused, "certificate")
}

type refusingTransport struct{ err error }

func (r refusingTransport) RoundTrip(*http.Request) (*http.Response, error) { return nil, r.err }

func TestTransportsOwnRefusalComesThrough(t *testing.T) {
	locked := &http.Client{Transport: refusingTransport{&engine.Error{Kind: engine.Refused, Message: "Locked to this machine."}}}
	_ = enginetest.WantError(t, get(t, connect(t, "https://example.invalid", locked)), engine.Refused, "Locked")
}
