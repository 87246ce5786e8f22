package double

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"net/http"
	"net/url"
)

var challengeShape = matching(`^[A-Za-z0-9_-]{43}$`)

func checkConsent(x *exchange) *refusal {
	query := x.r.URL.Query()
	callback, err := url.Parse(query.Get("callback_url"))
	switch {
	// The service takes any https callback as well; a test has no business there.
	case err != nil || callback.Hostname() != "localhost" && callback.Hostname() != "127.0.0.1":
		return violate("callback_url must be on localhost")
	case query.Get("code_challenge_method") != "S256":
		return violate("code_challenge_method must be S256")
	case challengeShape(query.Get("code_challenge")) != nil:
		return violate("code_challenge must be an unpadded base64url SHA-256")
	}
	return nil
}

// answerConsent plays a user who agrees at once.
func answerConsent(x *exchange) {
	query, code := x.r.URL.Query(), rand.Text()
	x.mu.Lock()
	x.challenges[code] = query.Get("code_challenge")
	x.mu.Unlock()
	http.Redirect(x.w, x.r, query.Get("callback_url")+"?code="+code, http.StatusFound)
}

func checkExchange(x *exchange) *refusal {
	var body struct {
		Code     string
		Verifier string `json:"code_verifier"`
	}
	fields := schema{
		"code!":                  filled,
		"code_verifier!":         matching(`^[A-Za-z0-9._~-]{43,128}$`),
		"code_challenge_method!": oneOf("S256"),
	}
	if refused := x.readJSON(fields, &body); refused != nil {
		return refused
	}
	x.mu.Lock()
	challenge, issued := x.challenges[body.Code]
	delete(x.challenges, body.Code)
	x.mu.Unlock()
	if sum := sha256.Sum256([]byte(body.Verifier)); !issued || challenge != base64.RawURLEncoding.EncodeToString(sum[:]) {
		return refuse("Invalid code or code_verifier").withStatus(http.StatusForbidden)
	}
	return nil
}

func answerExchange(x *exchange) {
	x.sendJSON(http.StatusOK, obj{"key": Key, "user_id": "user_0"})
}
