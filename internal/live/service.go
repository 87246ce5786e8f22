package live

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"

	"github.com/google/uuid"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/internal/chatgptauth"
	"github.com/voiceagent/voiceagent/internal/config"
	"github.com/voiceagent/voiceagent/internal/remote"
)

const (
	callsPath    = "realtime/calls?intent=quicksilver&architecture=avas"
	maxSDPBytes  = 1 << 20
	maxQuoteSize = 200
)

var (
	aboutLimit = regexp.MustCompile(`(rate|usage)_limit|usage_not_included|quota`)
	usedUp     = regexp.MustCompile(`reached|exceeded|exhausted`) // a guess at how a limit's status says so
	tokenLike  = regexp.MustCompile(`eyJ[\w.-]*|[\w.-]{40,}`)
)

// A Service is where calls are placed.
type Service struct {
	URL          string       // of the backend, up to and including /codex
	Client       *http.Client // which signs each request
	Model, Voice string
}

// ServiceOf returns the service that an account calls, and a function that closes its connections.
func ServiceOf(account chatgptauth.Account, s config.Settings) (service Service, done func()) {
	client := account.Open()
	return Service{account.BaseURL, client.HTTP, s.Text("chatgpt.live_model"), s.Text("chatgpt.voice")}, client.Close
}

// Exchange offers a call, and returns the service's answer. Both are SDP.
func (s Service) Exchange(ctx context.Context, offer string, opening Opening) (string, error) {
	id := uuid.NewString()
	client, err := remote.New(remote.Service{Name: "ChatGPT", URL: s.URL, Header: http.Header{
		"Openai-Alpha": {"quicksilver=v2"}, "X-Session-Id": {id}, "Session-Id": {id}, "Thread-Id": {id},
	}}, s.Client)
	if err != nil {
		return "", err
	}
	reply, err := client.PostJSON(ctx, callsPath, object{"sdp": offer, "session": s.session(opening)}, maxSDPBytes)
	if err != nil {
		return "", s.explain(err)
	}
	defer reply.Close()
	answer, err := io.ReadAll(reply)
	if err == nil && !strings.HasPrefix(string(answer), "v=0") {
		return "", client.Unreadable(nil)
	}
	return string(answer), err
}

type object = map[string]any

func (s Service) session(opening Opening) object {
	session := object{
		"model": s.Model, "instructions": opening.Instructions,
		"audio": object{"output": object{"voice": s.Voice}}, "delegation": object{"type": "client"},
	}
	var items []object
	for _, turn := range opening.Earlier {
		role, kind := "assistant", "output_text"
		if turn.ByUser {
			role, kind = "user", "input_text"
		}
		items = append(items, object{"type": "message", "role": role, "content": []content{{kind, turn.Text}}})
	}
	if len(items) > 0 {
		session["initial_items"] = items
	}
	return session
}

// explain names the likely cause of a refusal, which the service's own words seldom do.
func (s Service) explain(err error) error {
	rejection := remote.Rejected(err)
	if rejection == nil {
		return err
	}
	switch said := quote(rejection.Detail); rejection.Status {
	case http.StatusBadRequest:
		return remote.Errorf(engine.Refused, "ChatGPT did not understand the call%s. Its private interface may have changed, so look for a newer VoiceAgent.", said)
	case http.StatusUnauthorized:
		return remote.Errorf(engine.BadKey, "ChatGPT no longer accepts your sign-in. Sign in again in the options.")
	case http.StatusForbidden:
		return remote.Errorf(engine.Refused, "ChatGPT denied the call%s. Your plan may not include GPT-Live, or it may not offer the voice %s or the model %s.", said, s.Voice, s.Model)
	case http.StatusNotFound:
		return remote.Errorf(engine.Refused, "ChatGPT has no GPT-Live for this account. It needs a paid plan that includes voice, and the model %s must still exist.", s.Model)
	case http.StatusTooManyRequests:
		if !rejection.Resets.IsZero() {
			return remote.Errorf(engine.NoCredit, "ChatGPT says that this account has reached its limit for voice, until %s.", rejection.Resets.Format("15:04 on Monday, 2 January"))
		}
		return errSpent
	default:
		if rejection.Status >= http.StatusInternalServerError {
			return remote.Errorf(engine.Unavailable, "ChatGPT failed to place the call%s. Try again in a moment.", said)
		}
		return remote.Errorf(engine.Refused, "ChatGPT refused the call with status %d%s.", rejection.Status, said)
	}
}

// quote makes the service's words safe to show: short, and with nothing that may be a token.
func quote(words string) string {
	if words = strings.Join(strings.Fields(tokenLike.ReplaceAllString(words, "…")), " "); words == "" {
		return ""
	}
	return fmt.Sprintf(" (“%s”)", head(words, maxQuoteSize))
}
