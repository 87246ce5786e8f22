package openrouter_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/engine/enginetest"
	"github.com/voiceagent/voiceagent/internal/double"
)

// browse returns the status and text of the page that an address leads to.
func browse(address string) (int, string) {
	browser := http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	resp, err := browser.Get(address)
	if err != nil {
		return 0, err.Error()
	}
	defer resp.Body.Close()
	page, _ := io.ReadAll(resp.Body)
	return resp.StatusCode, string(page)
}

func callbackOf(consent string) string {
	u, _ := url.Parse(consent)
	return u.Query().Get("callback_url")
}

// login signs in with a browser that goes wherever visit says, and returns the page that it ends on.
func login(t *testing.T, r *rig, visit func(consent string) string) (key, page string, err error) {
	shown := make(chan string)
	key, err = r.Login(t.Context(), func(consent string) error {
		go func() {
			_, page := browse(visit(consent))
			shown <- page
		}()
		return nil
	})
	return key, <-shown, err
}

func TestLogin(t *testing.T) {
	r := newRig(t, double.Config{})
	key, page, err := login(t, r, func(consent string) string {
		callback := callbackOf(consent)
		if status, _ := browse(callback[:strings.LastIndex(callback, "/")] + "/?code=other"); status != http.StatusNotFound {
			t.Errorf("a callback without the nonce got %d", status)
		}
		return consent
	})
	if key != double.Key || err != nil {
		t.Fatalf("got %q, %v", key, err)
	}
	if !strings.Contains(page, "<h1>Connected to OpenRouter</h1>") || strings.Contains(page, key) {
		t.Errorf("the page reads %s", page)
	}
	if sent := r.last(double.KeyExchange).Header.Get("Authorization"); sent != "" {
		t.Error("the old key was sent")
	}
}

func TestLoginFailuresReachTheCallerAndThePage(t *testing.T) {
	for query, says := range map[string]string{"?error=access_denied": "consent", "?code=expired": "Sign in again"} {
		_, page, err := login(t, newRig(t, double.Config{}), func(consent string) string { return callbackOf(consent) + query })
		_ = enginetest.WantError(t, err, engine.Refused, says)
		if !strings.Contains(page, "Not connected") || !strings.Contains(page, says) {
			t.Errorf("the page reads %s", page)
		}
	}

	r := newRig(t, double.Config{})
	r.server.Fail(double.KeyExchange, double.Raw(500, `{"error":"<b>down</b>"}`))
	if _, page, _ := login(t, r, func(consent string) string { return consent }); !strings.Contains(page, "&lt;b&gt;down") {
		t.Errorf("the server's words should stay text: %s", page)
	}
}

func TestLoginCanBeGivenUp(t *testing.T) {
	r := newRig(t, double.Config{})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := r.Login(ctx, func(string) error { cancel(); return nil }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
	noBrowser := errors.New("no browser")
	if _, err := r.Login(t.Context(), func(string) error { return noBrowser }); !errors.Is(err, noBrowser) {
		t.Errorf("got %v, want open's error", err)
	}
}
