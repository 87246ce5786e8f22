// Package remote is the HTTP client under every provider that runs elsewhere.
//
// Each error it returns is the context's own, or an [*engine.Error] that names
// the service and never holds the key. The key goes to one origin only. Every
// reply is read up to a limit. No request is retried or timed out.
package remote

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/voiceagent/voiceagent/engine"
)

const (
	maxKeyLength = 1024
	maxRedirects = 3
)

// A Service says where a server is, and how to speak of it to the user.
type Service struct {
	Name   string // as it starts a sentence
	URL    string
	Key    string      // sent as a bearer token, if set
	Header http.Header // sent with every request

	// What to do about a bad key and about no credit, as whole sentences.
	KeyAdvice, CreditAdvice string

	// Stopped, if set, is the failure to report when the address is on this
	// machine and nothing listens there.
	Stopped *engine.Error
}

// A Client sends requests to one [Service]. It is safe for concurrent use.
type Client struct {
	service Service
	base    *url.URL
	http    http.Client
	suspect atomic.Bool // idle connections may be dead
}

// New returns a Client that sends through via, or through a [NewTransport] of
// its own if via is nil. via's redirect policy is not used.
func New(service Service, via *http.Client) (*Client, error) {
	// The address is not quoted back, because what is wrong with it may be a password.
	base, err := url.Parse(strings.TrimRight(strings.TrimSpace(service.URL), "/"))
	if err != nil || base.Scheme != "http" && base.Scheme != "https" || base.Hostname() == "" {
		return nil, Errorf(engine.NotSetUp, "%s needs an address that starts with http:// or https://. Correct it in the settings.", service.Name)
	}
	if base.User != nil || strings.ContainsAny(service.URL, "?#") {
		return nil, Errorf(engine.NotSetUp, "%s needs an address without a user name, query or fragment. Correct it in the settings.", service.Name)
	}
	service.Key = strings.TrimSpace(service.Key)
	if len(service.Key) > maxKeyLength || strings.ContainsFunc(service.Key, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return nil, Errorf(engine.BadKey, "%s has no such key: it is too long, or holds spaces or odd characters. Copy the key again.", service.Name)
	}
	if via == nil {
		via = &http.Client{Transport: NewTransport()}
	}
	c := &Client{service: service, base: base, http: *via}
	c.http.CheckRedirect = stayAtOrigin
	return c, nil
}

// NewTransport returns a transport that keeps connections warm and notices dead ones.
func NewTransport() *http.Transport {
	dialer := &net.Dialer{KeepAliveConfig: net.KeepAliveConfig{Enable: true, Idle: 10 * time.Second, Interval: 2 * time.Second, Count: 3}}
	return &http.Transport{
		Proxy:                  http.ProxyFromEnvironment,
		DialContext:            dialer.DialContext,
		ForceAttemptHTTP2:      true,
		HTTP2:                  &http.HTTP2Config{SendPingTimeout: 10 * time.Second, PingTimeout: 5 * time.Second},
		TLSHandshakeTimeout:    15 * time.Second, // a dial outlives the request that began it
		IdleConnTimeout:        90 * time.Second,
		MaxIdleConnsPerHost:    2 * warmConnections,
		MaxResponseHeaderBytes: 256 << 10,
	}
}

// stayAtOrigin follows only a redirect that leaves the scheme, host, port and method alone.
func stayAtOrigin(next *http.Request, earlier []*http.Request) error {
	first := earlier[0]
	if len(earlier) > maxRedirects || next.Method != first.Method || next.URL.Scheme != first.URL.Scheme || next.URL.Host != first.URL.Host {
		return http.ErrUseLastResponse
	}
	return nil
}

// Name returns the service's name, as it starts a sentence.
func (c *Client) Name() string { return c.service.Name }

// URL returns the service's base address, with no slash at its end.
func (c *Client) URL() string { return c.base.String() }

// RequireKey fails if there is no key to send.
func (c *Client) RequireKey() error {
	if c.service.Key == "" {
		return Errorf(engine.BadKey, "%s needs an API key. %s", c.Name(), c.service.KeyAdvice)
	}
	return nil
}

// CloseIdle closes the connections that are not in use.
func (c *Client) CloseIdle() { c.http.CloseIdleConnections() }

// Get fetches path and decodes its JSON, of at most limit bytes, into v.
func (c *Client) Get(ctx context.Context, path string, limit int64, v any) error {
	resp, err := c.send(ctx, http.MethodGet, path, "", nil, limit)
	if err != nil {
		return err
	}
	defer resp.Close()
	return resp.Decode(v)
}

// PostJSON is [Client.Post] with body encoded as JSON.
func (c *Client) PostJSON(ctx context.Context, path string, body any, limit int64) (*Response, error) {
	data, err := json.Marshal(body)
	if err != nil {
		return nil, &engine.Error{Kind: engine.Refused, Cause: err, Message: fmt.Sprintf("%s was not asked, because the request is not valid JSON. Check the tools' schemas.", c.Name())}
	}
	return c.Post(ctx, path, "application/json", data, limit)
}

// Post returns a successful reply, of which limit bytes can be read. The caller must close it.
func (c *Client) Post(ctx context.Context, path, contentType string, body []byte, limit int64) (*Response, error) {
	return c.send(ctx, http.MethodPost, path, contentType, bytes.NewReader(body), limit)
}

func (c *Client) send(ctx context.Context, method, path, contentType string, body io.Reader, limit int64) (*Response, error) {
	resp, err := c.roundTrip(ctx, method, path, contentType, body, limit)
	if err != nil {
		return nil, err
	}
	if resp.status/100 != 2 {
		defer resp.Close()
		return nil, resp.rejection()
	}
	return resp, nil
}

func (c *Client) roundTrip(ctx context.Context, method, path, contentType string, body io.Reader, limit int64) (*Response, error) {
	requestCtx, abort := context.WithCancel(ctx)
	req, err := http.NewRequestWithContext(requestCtx, method, c.URL()+"/"+path, body)
	if err != nil {
		abort()
		return nil, c.unreachable(err)
	}
	maps.Copy(req.Header, c.service.Header)
	req.Header.Set("User-Agent", "VoiceAgent")
	if contentType != "" {
		req.Header.Set("Content-Type", contentType)
	}
	if c.service.Key != "" {
		req.Header.Set("Authorization", "Bearer "+c.service.Key)
	}
	if c.suspect.Swap(false) {
		c.CloseIdle()
	}
	began := time.Now()
	resp, err := c.http.Do(req) //nolint:bodyclose // Response.Close does
	if err != nil {
		abort()
		c.suspectConnections(ctx, began)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		return nil, c.unreachable(err)
	}
	return &Response{
		Header: resp.Header, client: c, ctx: ctx, abort: abort, body: resp.Body,
		status: resp.StatusCode, multiplexed: resp.ProtoMajor > 1, limit: limit,
	}, nil
}
