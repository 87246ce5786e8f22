package chatgptauth

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"strings"
	"time"
	"unicode"

	"github.com/voiceagent/voiceagent/internal/config"
)

const maxLabel = 254 // bytes of an email address, or of a plan's name

// tokens are what the service issues. Any may be missing from a refresh.
type tokens struct {
	ID      config.Secret `json:"id_token"`
	Access  config.Secret `json:"access_token"`
	Refresh config.Secret `json:"refresh_token"`
}

// claims are what a token says of itself. Only the service checks its signature.
type claims struct {
	Expiry  float64 `json:"exp"`
	Email   string  `json:"email"`
	Profile struct {
		Email string `json:"email"`
	} `json:"https://api.openai.com/profile"`
	Auth struct {
		AccountID   string `json:"chatgpt_account_id"`
		UserID      string `json:"chatgpt_user_id"`
		PlainUserID string `json:"user_id"`
		Plan        string `json:"chatgpt_plan_type"`
	} `json:"https://api.openai.com/auth"`
}

func readClaims(token config.Secret) (c claims) {
	if parts := strings.Split(string(token), "."); len(parts) == 3 {
		payload, _ := base64.RawURLEncoding.DecodeString(strings.TrimRight(parts[1], "="))
		_ = json.Unmarshal(payload, &c) // what cannot be read is unknown
	}
	return c
}

func (c claims) expires() time.Time {
	if c.Expiry <= 0 {
		return time.Time{}
	}
	return time.Unix(int64(c.Expiry), 0)
}

// with returns the record after t was issued. A workspace that was chosen stays chosen.
func (r record) with(t tokens) record {
	id, access := readClaims(t.ID), readClaims(t.Access)
	r.Access, r.Refresh = cmp.Or(t.Access, r.Access), cmp.Or(t.Refresh, r.Refresh)
	r.AccountID = cmp.Or(r.AccountID, id.Auth.AccountID, access.Auth.AccountID)
	r.Email = label(cmp.Or(id.Email, id.Profile.Email, access.Email, access.Profile.Email, r.Email))
	r.Plan = label(cmp.Or(id.Auth.Plan, access.Auth.Plan, r.Plan))
	return r
}

// label returns text if it is fit to show on one line.
func label(text string) string {
	if len(text) > maxLabel || strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) }) {
		return ""
	}
	return text
}

// isWord reports whether text can go in a header.
func isWord(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' || r > '~' })
}
