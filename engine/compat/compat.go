// Package compat runs the three stages on any server with an OpenAI-compatible
// API. A [Preset] holds what is known about one such server.
//
// The package reads no key or address from the environment: a server is sent
// only the key in its [Config], and no redirect takes that key elsewhere.
package compat

import (
	"cmp"
	"context"
	"net"
	"net/http"
	"net/url"
	"strings"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/internal/oai"
	"github.com/voiceagent/voiceagent/internal/prompt"
	"github.com/voiceagent/voiceagent/internal/remote"
)

// Config says which server to use.
type Config struct {
	Preset string // the ID of a [Preset]
	URL    string // the API's base address; empty means the preset's
	Key    string

	// NoRetention refuses a server that others run, because this API has no
	// way to make one discard what it is sent.
	NoRetention bool

	// HTTPClient, if set, carries every request. Its redirect policy is not used.
	HTTPClient *http.Client

	// Notice, if set, is told once of each way in which a prompt had to be cut.
	// It may be called from any request's goroutine.
	Notice func(message string)
}

// A Client makes stages that share one server's connections. It is safe for concurrent use.
type Client struct {
	preset Preset
	api    *oai.Client
	root   *remote.Client // for the server's own routes, beside the compatible ones
	notice func(string)
}

// New checks config and returns a Client. It sends nothing.
func New(config Config) (*Client, error) {
	preset, ok := Lookup(config.Preset)
	if !ok {
		return nil, remote.Errorf(engine.NotSetUp, "There is no provider named %q. Choose \"custom\" for a server that has no preset.", config.Preset)
	}
	service := preset.service(cmp.Or(config.URL, preset.URL), config.Key)
	server, err := remote.New(service, config.HTTPClient)
	if err != nil {
		return nil, err
	}
	if config.NoRetention && (preset.NeedsKey || !isPrivate(server.URL())) {
		return nil, remote.Errorf(engine.Refused, "%s cannot be told to store no data. Use OpenRouter or a server of your own, or run `voiceagent config set privacy.no_retention false`.", service.Name)
	}
	service.URL = strings.TrimSuffix(server.URL(), "/v1")
	root, err := remote.New(service, config.HTTPClient)
	if err != nil {
		return nil, err
	}
	return &Client{preset: preset, api: oai.New(server), root: root, notice: prompt.Once(config.Notice)}, nil
}

func (p Preset) service(address, key string) remote.Service {
	service := remote.Service{
		Name:         cmp.Or(p.name, p.Title),
		URL:          address,
		Key:          key,
		KeyAdvice:    "Enter the right key on the options page.",
		CreditAdvice: "Add credit to the account, or choose another provider.",
	}
	if !p.NeedsKey {
		service.Stopped = remote.Errorf(engine.NotSetUp, "%s is not running. Start it, or correct its address in the settings.", service.Name)
	}
	if p.header != nil {
		service.Header = p.header(key)
	}
	return service
}

// isPrivate reports whether an address is plainly on this machine or its local network.
func isPrivate(address string) bool {
	u, err := url.Parse(address)
	if err != nil {
		return false
	}
	ip := net.ParseIP(u.Hostname())
	return u.Hostname() == "localhost" || ip.IsLoopback() || ip.IsPrivate()
}

// CheckKey asks the server whether it accepts the key, which costs nothing.
func (c *Client) CheckKey(ctx context.Context) error {
	_, err := c.list(ctx)
	if hasNoList(err) && !c.preset.NeedsKey {
		return nil // there is no free way to ask
	}
	return err
}

// Close closes idle connections.
func (c *Client) Close() {
	c.api.CloseIdle()
	c.root.CloseIdle()
}

func (c *Client) requireKey() error {
	if c.preset.NeedsKey {
		return c.api.RequireKey()
	}
	return nil
}
