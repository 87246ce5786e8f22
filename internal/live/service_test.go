package live

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/voiceagent/voiceagent/internal/chatgptauth"
	"github.com/voiceagent/voiceagent/internal/chatgpttest"
	"github.com/voiceagent/voiceagent/internal/config"
	"github.com/voiceagent/voiceagent/internal/livetest"
)

func signedIn(t *testing.T) (Service, *chatgpttest.Server, *livetest.Server) {
	t.Helper()
	backend, home := chatgpttest.New(t, chatgpttest.Config{}), config.Home(t.TempDir())
	for _, variable := range backend.Env() {
		key, value, _ := strings.Cut(variable, "=")
		t.Setenv(key, value)
	}
	backend.SignIn(string(home))
	settings, err := home.Settings()
	if err != nil {
		t.Fatal(err)
	}
	service, done := ServiceOf(chatgptauth.For(home, settings), settings)
	t.Cleanup(done)
	return service, backend, livetest.New(t, backend, nil)
}

func TestAProbeStartsARealCall(t *testing.T) {
	service, backend, calls := signedIn(t)
	backend.ExpireAccess()
	if err := Probe(t.Context(), service); err != nil || !calls.Calls()[0].Record().Started {
		t.Fatalf("the call did not start: %v", err)
	}
	service.Voice = "marin"
	if err := Probe(t.Context(), service); !strings.Contains(fmt.Sprint(err), "the voice marin") {
		t.Errorf("a voice of the API gave %v", err)
	}
}

func TestARefusalNamesItsLikelyCause(t *testing.T) {
	service, backend, _ := signedIn(t)
	echo := func(w http.ResponseWriter, r *http.Request, _ func(http.ResponseWriter)) {
		http.Error(w, r.Header.Get("Authorization"), http.StatusBadRequest)
	}
	for want, faults := range map[string][]chatgpttest.Fault{
		"interface may have changed": {echo},
		"Sign in again":              {chatgpttest.Raw(401, ""), chatgpttest.Raw(401, "")},
		"plan may not include":       {chatgpttest.Raw(403, `{"detail":"Voice session access denied"}`)},
		"paid plan":                  {chatgpttest.Raw(404, "")},
		"limit for voice. Try":       {chatgpttest.Raw(429, "")},
		"limit for voice, until":     {chatgpttest.Quota("usage_limit_reached", time.Now().Add(time.Hour))},
		"Try again in a moment":      {chatgpttest.Raw(503, "")},
		"cannot be read":             {chatgpttest.Raw(200, "<html>Join this network")},
	} {
		service, backend := service, backend
		if want == "Sign in again" { // which may end the sign-in
			service, backend, _ = signedIn(t)
		}
		backend.Fail(livetest.Route, faults...)
		_, err := service.Exchange(t.Context(), "v=0", Opening{})
		if text := fmt.Sprint(err); !strings.Contains(text, want) || backend.Leaks(text) {
			t.Errorf("got %q, want %q", text, want)
		}
	}
}

func TestAppendsAreSplitOnCharacters(t *testing.T) {
	for _, unit := range []string{"a", "é", "語", "🙂", "two words ", "x🙂"} {
		for _, size := range []int{1, 499, 500, 501, 1000, 3000} {
			text, joined := strings.Repeat(unit, 1+(size-1)/len(unit)), ""
			for _, event := range appends("d1", aloud, text) {
				var o order
				if err := json.Unmarshal(event, &o); err != nil || len(o.Content[0].Text) > 500 || !utf8.ValidString(o.Content[0].Text) {
					t.Fatalf("%s: %v", event, err)
				}
				joined += o.Content[0].Text
			}
			if joined != text {
				t.Errorf("%d bytes of %q came out as %q", size, unit, joined)
			}
		}
	}
}

func TestANewCallGetsNoMoreHistoryThanItTakes(t *testing.T) {
	for _, size := range []int{1, 100, 100_000} {
		var h history
		for i := range 300 {
			h.add(Turn{Text: fmt.Sprint(i, strings.Repeat("語", size/3))})
		}
		turns, bytes := h.latest(maxOpeningBytes), 0
		for _, turn := range turns {
			bytes += len(turn.Text)
		}
		if len(turns) > 128 || bytes > 8192 || !slices.ContainsFunc(turns, func(t Turn) bool { return strings.HasPrefix(t.Text, "299") }) {
			t.Errorf("turns of %d bytes gave %d items of %d bytes", size, len(turns), bytes)
		}
	}
}
