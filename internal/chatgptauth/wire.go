package chatgptauth

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/internal/remote"
)

const (
	// clientID is Codex's: the service has no other for device codes.
	clientID = "app_EMoamEEZ73f0CkXaXp7hrann"

	originator = "voiceagent"
	userAgent  = "VoiceAgent"

	authTimeout  = 20 * time.Second
	maxReplySize = 256 << 10
)

var errLocalOnly = remote.Errorf(engine.Refused, "Everything is locked to this machine, so ChatGPT was not contacted. Turn privacy.local_only off first.")

// ErrRetains is the failure of any use of the account while privacy.no_retention is on.
var ErrRetains error = remote.Errorf(engine.Refused, "ChatGPT cannot be told to store no data. Choose another engine, or turn privacy.no_retention off.")

// A wire is the one way out of this package.
type wire struct {
	account       Account
	secure, plain *http.Transport
}

func (a Account) wire() wire {
	return wire{account: a, secure: remote.NewTransport(), plain: remote.NewLoopbackTransport()}
}

// unlocked reads the settings afresh, since the lock may be put on at any time.
func (a Account) unlocked() error {
	settings, err := a.Home.Settings()
	if err != nil {
		return remote.Errorf(engine.NotSetUp, "%v", err)
	}
	if settings.Bool("privacy.local_only") {
		return errLocalOnly
	}
	return nil
}

// mayReach fails if a token must not go to an address.
func (a Account) mayReach(to *url.URL) error {
	if to.Scheme != "https" && (to.Scheme != "http" || !remote.IsLoopback(to.String())) || to.User != nil {
		return remote.Errorf(engine.NotSetUp, "ChatGPT's addresses must start with https://, unless they are on this machine, so nothing was sent. Correct CHATGPT_AUTH_URL or CHATGPT_BASE_URL.")
	}
	return a.unlocked()
}

// send takes over req, and follows no redirect.
func (w wire) send(req *http.Request) (*http.Response, error) {
	if err := w.account.mayReach(req.URL); err != nil {
		return nil, err
	}
	req.Header.Set("Originator", originator)
	req.Header.Set("User-Agent", userAgent)
	if req.URL.Scheme == "https" {
		return w.secure.RoundTrip(req)
	}
	return w.plain.RoundTrip(req)
}

func (w wire) closeIdle() {
	w.secure.CloseIdleConnections()
	w.plain.CloseIdleConnections()
}

// A reply is the auth server's.
type reply struct {
	status int
	body   []byte
}

// post sends the auth server a form if given one, and otherwise JSON.
func (w wire) post(ctx context.Context, path string, fields any) (reply, error) {
	body, _ := json.Marshal(fields) // they are all text
	kind := "application/json"
	if form, ok := fields.(url.Values); ok {
		body, kind = []byte(form.Encode()), "application/x-www-form-urlencoded"
	}
	timed, cancel := context.WithTimeout(ctx, authTimeout)
	defer cancel()
	req, err := http.NewRequestWithContext(timed, http.MethodPost, w.account.AuthURL+path, bytes.NewReader(body))
	if err != nil {
		return reply{}, remote.Errorf(engine.NotSetUp, "CHATGPT_AUTH_URL is not an address. Correct it, or unset it.")
	}
	req.Header.Set("Content-Type", kind)
	resp, err := w.send(req)
	if err == nil {
		defer resp.Body.Close()
		body, err = io.ReadAll(io.LimitReader(resp.Body, maxReplySize))
	}
	switch {
	case err == nil:
		return reply{resp.StatusCode, body}, nil
	case ctx.Err() != nil:
		return reply{}, context.Cause(ctx)
	case errors.As(err, new(*engine.Error)):
		return reply{}, err
	default:
		failure := remote.Errorf(engine.Offline, "ChatGPT's sign-in service cannot be reached at %s. Check the connection, then try again.", req.URL.Host)
		failure.Cause = err
		return reply{}, failure
	}
}

func (r reply) ok() bool { return r.status/100 == 2 }

// decode reads a success into v, and makes an error of anything else.
func (r reply) decode(v any) error {
	switch {
	case r.status == http.StatusTooManyRequests:
		return remote.Errorf(engine.RateLimited, "ChatGPT's sign-in service is limiting the rate of requests. Wait a minute, then try again.")
	case r.status >= 500:
		return remote.Errorf(engine.Unavailable, "ChatGPT's sign-in service failed (%s). Try again in a moment.", r.why())
	case !r.ok():
		return remote.Errorf(engine.Refused, "ChatGPT's sign-in service refused the request (%s). Try again, or check chatgpt.auth_url.", r.why())
	case json.Unmarshal(r.body, v) != nil:
		return errUnreadable
	default:
		return nil
	}
}

var errUnreadable = remote.Errorf(engine.Unavailable, "ChatGPT's sign-in service sent a reply that cannot be read. Check chatgpt.auth_url, and that the network needs no sign-in.")

func (r reply) why() string { return cmp.Or(r.code(), http.StatusText(r.status), "no reason given") }

// codeLike keeps out a server's prose, which may quote a token.
var codeLike = regexp.MustCompile(`^[a-z_]{1,48}$`)

// code returns a refusal's code in lower case, from any of the places where it may be.
func (r reply) code() string {
	var body struct{ Error, Code any }
	_ = json.Unmarshal(r.body, &body) // then there is no code
	inner, _ := body.Error.(map[string]any)
	for _, candidate := range []any{inner["code"], body.Error, body.Code} {
		if code, _ := candidate.(string); codeLike.MatchString(strings.ToLower(code)) {
			return strings.ToLower(code)
		}
	}
	return ""
}
