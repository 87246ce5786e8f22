package chatgptauth_test

import (
	"context"
	"errors"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/engine/enginetest"
	"github.com/voiceagent/voiceagent/internal/chatgptauth"
	"github.com/voiceagent/voiceagent/internal/chatgpttest"
	"github.com/voiceagent/voiceagent/internal/config"
)

func TestMain(m *testing.M) {
	if job := os.Getenv(jobVariable); job != "" {
		if err := runJob(job); err != nil {
			log.Fatal(err)
		}
		return
	}
	goleak.VerifyTestMain(m)
}

const (
	echo    = "POST /echo"
	file    = "chatgpt.json"
	due     = time.Minute // the life of a token that works, but should be renewed
	expired = -time.Minute
)

// A rig is an account at a double, with nobody signed in.
type rig struct {
	chatgptauth.Account
	t      *testing.T
	server *chatgpttest.Server
	client *chatgptauth.Client
}

func newRig(t *testing.T) *rig {
	r := &rig{t: t, server: chatgpttest.New(t, chatgpttest.Config{})}
	r.server.Handle(echo, http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) { _, _ = io.Copy(w, req.Body) }))
	r.Account = chatgptauth.Account{Home: config.Home(t.TempDir()), AuthURL: r.server.AuthURL(), BaseURL: r.server.BaseURL()}
	r.client = r.Open()
	t.Cleanup(r.client.Close)
	return r
}

// signedIn returns a rig whose access token has a given time left.
func signedIn(t *testing.T, life time.Duration) *rig {
	r := newRig(t)
	r.server.Store(string(r.Home), r.server.Issue(life))
	return r
}

// post sends a body that cannot be rewound, and checks that it arrived.
func post(ctx context.Context, client *chatgptauth.Client, base string) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, base+"/echo", io.MultiReader(strings.NewReader("ping")))
	if err != nil {
		return err
	}
	resp, err := client.HTTP.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if body, _ := io.ReadAll(resp.Body); string(body) != "ping" {
		return errors.New(resp.Status + ": " + string(body))
	}
	return nil
}

func (r *rig) use() error { return post(r.t.Context(), r.client, r.BaseURL) }

func (r *rig) mustWork() {
	r.t.Helper()
	if err := r.use(); err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) wantRequests(route chatgpttest.Route, want int) {
	r.t.Helper()
	if got := len(r.server.Requests(route)); got != want {
		r.t.Errorf("%d requests to %s, want %d", got, route, want)
	}
}

func (r *rig) write(name, text string) {
	r.t.Helper()
	if err := os.WriteFile(r.Home.Path(name), []byte(text), 0o600); err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) stored() string {
	text, _ := os.ReadFile(r.Home.Path(file))
	return string(text)
}

func wantIs(t *testing.T, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// held is a fault that tells of a request's arrival, and answers once released.
func held() (fault chatgpttest.Fault, arrived, release chan struct{}) {
	arrived, release = make(chan struct{}), make(chan struct{})
	return func(w http.ResponseWriter, r *http.Request, answer func(http.ResponseWriter)) {
		close(arrived)
		select {
		case <-release:
			answer(w)
		case <-r.Context().Done():
		}
	}, arrived, release
}

func TestATokenIsRefreshedOnlyWhenDue(t *testing.T) {
	for life, want := range map[time.Duration]int{10 * time.Minute: 0, due: 1, expired: 1} {
		r := signedIn(t, life)
		var wg sync.WaitGroup
		for range 4 {
			wg.Go(func() { wantIs(t, r.use(), nil) })
		}
		wg.Wait()
		r.mustWork()
		r.wantRequests(chatgpttest.Refresh, want)
		r.wantRequests(echo, 5)
	}
}

func TestA401EarnsOneRefresh(t *testing.T) {
	r := signedIn(t, time.Hour)
	for range 2 { // the second spends the refresh token that the first stored
		r.server.ExpireAccess()
		r.mustWork()
	}
	refuse := chatgpttest.Raw(http.StatusUnauthorized, "")
	r.server.Fail(echo, refuse, refuse)
	_ = enginetest.WantError(t, r.use(), engine.BadKey, "Sign in again")
	r.wantRequests(chatgpttest.Refresh, 3)
}

func TestARefreshMayLeaveTokensOut(t *testing.T) {
	r := signedIn(t, expired)
	// A clock that runs ahead makes the new token look due too.
	r.server.Fail(chatgpttest.Refresh, chatgpttest.Raw(http.StatusOK, `{"access_token":"`+r.server.Issue(due).Access+`"}`))
	r.mustWork()
	r.mustWork()
	r.wantRequests(chatgpttest.Refresh, 1)
	wantIs(t, r.client.Refresh(t.Context()), nil)
	if s := r.Status(); s.Email != chatgpttest.Email || s.Plan != "Plus" {
		t.Errorf("got %+v", s)
	}
}

func TestAFinalRefusalEndsTheSignIn(t *testing.T) {
	for body, status := range map[string]int{
		``: 401, `{"error":"invalid_grant"}`: 400, `{"error":{"code":"Refresh_Token_Reused"}}`: 403, `{"code":"refresh_token_expired"}`: 400,
	} {
		r := signedIn(t, expired)
		r.server.Fail(chatgpttest.Refresh, chatgpttest.Raw(status, body))
		for _, err := range []error{r.use(), r.use(), r.Status().Problem} {
			wantIs(t, err, chatgptauth.ErrEnded)
		}
		r.wantRequests(chatgpttest.Refresh, 1)
	}
}

func TestAPassingFailureLosesNothing(t *testing.T) {
	for kind, fault := range map[engine.Kind]chatgpttest.Fault{
		engine.Offline:     chatgpttest.Drop,
		engine.Unavailable: chatgpttest.Raw(http.StatusOK, "<html>"),
		engine.RateLimited: chatgpttest.Raw(http.StatusTooManyRequests, ""),
		engine.Refused:     chatgpttest.Raw(http.StatusBadRequest, `{"error":"invalid_request"}`),
	} {
		r := signedIn(t, expired)
		before := r.stored()
		r.server.Fail(chatgpttest.Refresh, fault)
		if _ = enginetest.WantError(t, r.use(), kind); r.stored() != before {
			t.Errorf("%v changed the account", kind)
		}
		r.mustWork()

		r = signedIn(t, due)
		r.server.Fail(chatgpttest.Refresh, fault)
		r.mustWork()
	}
}

func TestARefreshOutlivesItsRequest(t *testing.T) {
	r := signedIn(t, expired)
	before := r.stored()
	fault, arrived, release := held()
	r.server.Fail(chatgpttest.Refresh, fault)
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		<-arrived
		cancel()
	}()
	wantIs(t, post(ctx, r.client, r.BaseURL), context.Canceled)
	close(release)
	if r.client.Close(); r.stored() == before {
		t.Error("the new tokens were not stored")
	}
	r.mustWork()
	r.wantRequests(chatgpttest.Refresh, 1)
}

func TestATokenThatStillWorksDoesNotWaitForASlowRefresh(t *testing.T) {
	r := signedIn(t, due)
	before := r.stored()
	fault, _, release := held()
	r.server.Fail(chatgpttest.Refresh, fault)
	r.mustWork()
	close(release)
	if r.client.Close(); r.stored() == before {
		t.Error("the refresh was given up")
	}
}

func TestAnAccessTokenAloneRunsOut(t *testing.T) {
	r := newRig(t)
	for _, life := range []time.Duration{due, expired} {
		r.server.Store(string(r.Home), chatgpttest.Tokens{Access: r.server.Issue(life).Access})
		if life > 0 {
			r.mustWork()
			r.server.ExpireAccess()
		}
		_ = enginetest.WantError(t, r.use(), engine.BadKey, "token_expired_no_refresh", "Paste a fresh one")
	}
	wantIs(t, r.Status().Problem, chatgptauth.ErrNoRefresh)
}

func TestWhereATokenMayGo(t *testing.T) {
	t.Run("nowhere while locked", func(t *testing.T) {
		r := signedIn(t, due)
		r.write(config.SettingsFile, "[privacy]\nlocal_only = true")
		for _, err := range []error{r.use(), r.client.Refresh(t.Context()), r.Paste(t.Context(), r.server.Issue(due).Access), r.SignIn(t.Context(), nil)} {
			_ = enginetest.WantError(t, err, engine.Refused, "privacy.local_only")
		}
		if parting, err := r.SignOut(t.Context()); parting != chatgptauth.Forgotten || err != nil {
			t.Errorf("signing out gave %v, %v", parting, err)
		}
		for _, route := range []chatgpttest.Route{echo, chatgpttest.Refresh, chatgpttest.Catalog, chatgpttest.UserCode, chatgpttest.Revoke} {
			r.wantRequests(route, 0)
		}
	})

	t.Run("not to a service that stores data, if so set", func(t *testing.T) {
		r := signedIn(t, time.Hour)
		r.write(config.SettingsFile, "[privacy]\nno_retention = true")
		wantIs(t, r.use(), chatgptauth.ErrRetains)
	})

	t.Run("not in clear text", func(t *testing.T) {
		// This leads to the double, but is not an address that names this machine.
		r := signedIn(t, time.Hour)
		account := r.Account
		account.AuthURL = strings.Replace(r.AuthURL, "127.0.0.1", "0.0.0.0", 1)
		account.BaseURL = strings.Replace(r.BaseURL, "127.0.0.1", "0.0.0.0", 1)
		client := account.Open()
		defer client.Close()
		_ = enginetest.WantError(t, post(t.Context(), client, account.BaseURL), engine.NotSetUp, "https://")
		_ = enginetest.WantError(t, client.Refresh(t.Context()), engine.NotSetUp, "https://")
	})

	t.Run("not after a redirect", func(t *testing.T) {
		other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("another server was asked") }))
		defer other.Close()
		redirect := func(status int) chatgpttest.Fault {
			return func(w http.ResponseWriter, r *http.Request, _ func(http.ResponseWriter)) {
				http.Redirect(w, r, other.URL, status)
			}
		}
		r := signedIn(t, time.Hour)
		r.server.Fail(echo, redirect(http.StatusFound))
		r.server.Fail(chatgpttest.Refresh, redirect(http.StatusTemporaryRedirect))
		_ = enginetest.WantError(t, r.use(), engine.Refused, "only at its own address")
		_ = enginetest.WantError(t, r.client.Refresh(t.Context()), engine.Refused)
	})
}

func TestAddresses(t *testing.T) {
	settings, _ := config.Settings{}.With("chatgpt.base_url", "https://proxy.invalid/codex/")
	for variable, want := range map[string]string{
		"":                                "https://proxy.invalid/codex",
		"http://127.0.0.1:1/":             "http://127.0.0.1:1/backend-api/codex",
		"https://a.invalid/backend-api/":  "https://a.invalid/backend-api/codex",
		"https://a.invalid/somewhere/new": "https://a.invalid/somewhere/new",

		"https://a.invalid/proxy/backend-api":           "https://a.invalid/proxy/backend-api/codex",
		"https://a.invalid/backend-api/codex/":          "https://a.invalid/backend-api/codex",
		"https://a.invalid/backend-api/codex/responses": "https://a.invalid/backend-api/codex",
	} {
		t.Setenv("CHATGPT_BASE_URL", variable)
		if got := chatgptauth.For("", settings).BaseURL; got != want {
			t.Errorf("%q gives %s, want %s", variable, got, want)
		}
	}
}

func TestTheUserIsHiddenUnderEitherClaim(t *testing.T) {
	r := newRig(t)
	for _, claim := range []string{"chatgpt_user_id", "user_id"} {
		access := chatgpttest.JWT(map[string]any{"https://api.openai.com/auth": map[string]any{claim: chatgpttest.UserID}})
		r.server.Store(string(r.Home), chatgpttest.Tokens{Access: access})
		if got := r.Redact("not for " + chatgpttest.UserID); got != "not for [user]" {
			t.Errorf("%s gave %q", claim, got)
		}
	}
}

func TestADamagedFileIsNotQuoted(t *testing.T) {
	r := signedIn(t, time.Hour)
	r.write(file, r.stored()[:len(r.stored())-5])
	if err := enginetest.WantError(t, r.use(), engine.BadKey, "damaged"); r.server.Leaks(err.Message) {
		t.Error(err)
	}
	if _, err := r.SignOut(t.Context()); err != nil {
		t.Fatal(err)
	}
	wantIs(t, r.use(), chatgptauth.ErrSignedOut)
}
