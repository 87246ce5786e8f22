package openrouter

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"net/url"
	"strings"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/internal/remote"
)

// Login obtains a new key with the user's consent, by OAuth with PKCE. It calls
// open, which must not wait for the user, with the address of the consent page.
// It returns once the browser has come back to a port on this machine, or ctx
// is done. The Client's own key is neither sent nor changed.
func (c *Client) Login(ctx context.Context, open func(address string) error) (key string, err error) {
	config := c.config
	config.Key = ""
	server, err := connect(config)
	if err != nil {
		return "", err
	}
	defer server.CloseIdle()

	callback, err := listenForCallback(ctx)
	if err != nil {
		return "", err
	}
	defer callback.close()

	verifier := rand.Text() + rand.Text()
	if err := open(consentAddress(server.URL(), callback.address, verifier)); err != nil {
		return "", err
	}
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case visit := <-callback.visits:
		key, err = exchange(ctx, server, visit.code, verifier)
		visit.outcome <- err
		return key, err
	}
}

func consentAddress(api, callback, verifier string) string {
	challenge := sha256.Sum256([]byte(verifier))
	site := strings.TrimSuffix(strings.TrimSuffix(api, "/v1"), "/api")
	return site + "/auth?" + url.Values{
		"callback_url":          {callback},
		"code_challenge":        {base64.RawURLEncoding.EncodeToString(challenge[:])},
		"code_challenge_method": {"S256"},
	}.Encode()
}

func exchange(ctx context.Context, server *remote.Client, code, verifier string) (string, error) {
	if code == "" {
		return "", remote.Errorf(engine.Refused, "OpenRouter was not given your consent. Sign in again, or paste a key on the options page.")
	}
	body := map[string]string{"code": code, "code_verifier": verifier, "code_challenge_method": "S256"}
	resp, err := server.PostJSON(ctx, "auth/keys", body, maxReplySize)
	if r := remote.Rejected(err); r != nil && (remote.Is(err, engine.Refused) || remote.Is(err, engine.BadKey)) {
		return "", remote.Errorf(engine.Refused, "OpenRouter did not accept the sign-in (status %d), which may have expired. Sign in again.", r.Status)
	}
	if err != nil {
		return "", err
	}
	defer resp.Close()
	var reply struct{ Key string }
	if err := resp.Decode(&reply); err != nil {
		return "", err
	}
	if reply.Key == "" {
		return "", server.Unreadable(errors.New("the reply has no key"))
	}
	return reply.Key, nil
}
