package chatgptauth

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/internal/remote"
)

const (
	// redirectURI is never visited. It is registered with the client id, whatever address leads to the service.
	redirectURI = "https://auth.openai.com/deviceauth/callback"

	codeLife        = 15 * time.Minute
	usualInterval   = 5 * time.Second
	briefInterval   = 100 * time.Millisecond
	longestInterval = time.Minute
)

// Prerequisite names the ChatGPT setting without which a code is refused.
const Prerequisite = "In ChatGPT, “Enable device code authorization for Codex” must be on, under Settings > Security. In a workspace, its admin turns it on."

var errCodeExpired = errors.New("The code was not entered within 15 minutes. Start again for a new one. " + Prerequisite)

// A Code is what the user must enter on a page to sign in.
type Code struct {
	Text    string
	Page    string
	Expires time.Time
}

// A device is one sign-in under way.
type device struct {
	ID       string `json:"device_auth_id"`
	Code     string `json:"user_code"`
	OldCode  string `json:"usercode"`
	Interval any    `json:"interval"` // seconds, as text or a number
}

// A grant is the user's approval.
type grant struct {
	Code     string `json:"authorization_code"`
	Verifier string `json:"code_verifier"`
}

// SignIn gets a code, passes it to show, and stores the account once the user
// has entered it. Until then, any account from before stays as it is.
func (a Account) SignIn(ctx context.Context, show func(Code)) error {
	w := a.wire()
	defer w.closeIdle()
	d, err := w.begin(ctx)
	if err != nil {
		return err
	}
	expires := time.Now().Add(codeLife).Round(0) // by the wall clock, which runs on while the machine sleeps
	show(Code{Text: d.Code, Page: a.AuthURL + "/codex/device", Expires: expires})
	approval, err := w.await(ctx, d, expires)
	if err != nil {
		return err
	}

	answer, err := w.post(ctx, "/oauth/token", url.Values{
		"grant_type": {"authorization_code"}, "client_id": {clientID}, "redirect_uri": {redirectURI},
		"code": {approval.Code}, "code_verifier": {approval.Verifier},
	})
	if err != nil {
		return err
	}
	var issued tokens
	if err := answer.decode(&issued); err != nil {
		return err
	}
	if !isWord(string(issued.Access)) {
		return errUnreadable
	}
	return a.save(record{}.with(issued))
}

func (w wire) begin(ctx context.Context) (d device, err error) {
	answer, err := w.post(ctx, "/api/accounts/deviceauth/usercode", map[string]string{"client_id": clientID})
	if err != nil {
		return d, err
	}
	if answer.status == http.StatusNotFound {
		return d, errors.New("ChatGPT does not offer sign-in with a code at this address. Check chatgpt.auth_url, or paste tokens from Codex instead.")
	}
	if err := answer.decode(&d); err != nil {
		return d, err
	}
	if d.Code = label(cmp.Or(d.Code, d.OldCode)); d.ID == "" || d.Code == "" {
		return d, errUnreadable
	}
	return d, nil
}

func (d device) interval() time.Duration {
	seconds, err := strconv.ParseFloat(fmt.Sprint(d.Interval), 64)
	if sane := seconds >= 0; err != nil || !sane {
		return usualInterval
	}
	return max(briefInterval, time.Duration(min(seconds, longestInterval.Seconds())*float64(time.Second)))
}

// await polls until the user has answered. It outlasts a break in the connection, since the code is still good.
func (w wire) await(ctx context.Context, d device, expires time.Time) (approval grant, err error) {
	for time.Now().Before(expires) {
		select {
		case <-time.After(d.interval()):
		case <-ctx.Done():
			return approval, context.Cause(ctx)
		}
		answer, err := w.post(ctx, "/api/accounts/deviceauth/token", map[string]string{"device_auth_id": d.ID, "user_code": d.Code})
		switch {
		case remote.Is(err, engine.Offline), answer.status == http.StatusForbidden, answer.status == http.StatusNotFound:
		case err != nil:
			return approval, err
		case answer.status/100 == 4 && answer.status != http.StatusTooManyRequests:
			return approval, fmt.Errorf("ChatGPT did not approve the sign-in (%s). %s", answer.why(), Prerequisite)
		default:
			err = answer.decode(&approval)
			return approval, err
		}
	}
	return approval, errCodeExpired
}
