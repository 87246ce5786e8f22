package chatgpttest

import (
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Tokens are one sign-in's. As JSON they are the tokens object of Codex's auth.json.
type Tokens struct {
	ID        string `json:"id_token,omitempty"`
	Access    string `json:"access_token"`
	Refresh   string `json:"refresh_token,omitempty"`
	AccountID string `json:"account_id,omitempty"`
}

// AuthJSON returns the tokens as Codex stores them.
func (t Tokens) AuthJSON() string {
	text, _ := json.MarshalIndent(obj{"auth_mode": "chatgpt", "OPENAI_API_KEY": nil, "tokens": t, "last_refresh": time.Now()}, "", "  ")
	return string(text)
}

// Issue returns new tokens, of which the access token lasts for life. That may be negative.
func (s *Server) Issue(life time.Duration) Tokens {
	expires := time.Now().Add(life)
	auth := obj{"chatgpt_account_id": AccountID, "chatgpt_plan_type": s.config.Plan, "chatgpt_user_id": UserID}
	t := Tokens{
		ID:        JWT(obj{"exp": expires.Unix(), "email": Email, "https://api.openai.com/auth": auth}),
		Access:    JWT(obj{"exp": expires.Unix(), "https://api.openai.com/profile": obj{"email": Email}, "https://api.openai.com/auth": auth}),
		Refresh:   "rt_" + rand.Text(),
		AccountID: AccountID,
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.issued = append(s.issued, t.ID, t.Access, t.Refresh)
	s.access[t.Access], s.refresh[t.Refresh] = expires, ""
	return t
}

// JWT returns a token with the given claims, which no Server has issued.
func JWT(claims map[string]any) string {
	payload, _ := json.Marshal(claims)
	encode := base64.RawURLEncoding.EncodeToString
	return encode([]byte(`{"alg":"RS256"}`)) + "." + encode(payload) + "." + rand.Text()
}

// SignIn puts an account in a home folder, as a sign-in with a code leaves it. It changes no setting.
func (s *Server) SignIn(home string) Tokens {
	t := s.Issue(s.config.TokenLife)
	s.Store(home, t)
	return t
}

// Store is [Server.SignIn] with the given tokens.
func (s *Server) Store(home string, t Tokens) {
	text, _ := json.Marshal(obj{"access_token": t.Access, "refresh_token": t.Refresh, "account_id": AccountID, "email": Email, "plan": s.config.Plan})
	err := os.MkdirAll(home, 0o700)
	if err == nil {
		err = os.WriteFile(filepath.Join(home, "chatgpt.json"), text, 0o600)
	}
	if err != nil {
		s.t.Fatal(err)
	}
}

// Issued returns every token so far, good or not.
func (s *Server) Issued() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.issued)
}

// Leaks reports whether text holds a token, or so much as the end of one.
func (s *Server) Leaks(text string) bool {
	return slices.ContainsFunc(s.Issued(), func(token string) bool { return strings.Contains(text, token[len(token)-20:]) })
}

// ExpireAccess makes every access token so far earn a 401, whatever it says of itself.
func (s *Server) ExpireAccess() {
	s.mu.Lock()
	defer s.mu.Unlock()
	clear(s.access)
}

// RevokeAll ends every sign-in so far, as a change of password does.
func (s *Server) RevokeAll() {
	s.mu.Lock()
	defer s.mu.Unlock()
	clear(s.access)
	for token := range s.refresh {
		s.refresh[token] = "refresh_token_invalidated"
	}
}
