package chatgpttest

import (
	"crypto/rand"
	"fmt"
	"io"
	"net/http"
	"slices"
)

const clientID = "app_EMoamEEZ73f0CkXaXp7hrann"

// A device is one code.
type device struct {
	id, code, grant, verifier string
	polled, entered, spent    bool
}

func (s *Server) routeAuth() {
	s.mux.Handle("POST /api/accounts/deviceauth/usercode", s.route(UserCode, false, s.newCode))
	s.mux.Handle("POST /api/accounts/deviceauth/token", s.route(Poll, false, s.poll))
	s.mux.Handle("GET /codex/device", s.route(Page, false, s.page))
	s.mux.Handle("POST /oauth/revoke", s.route(Revoke, false, s.revoke))
	s.mux.HandleFunc("POST /oauth/token", func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Content-Type") == "application/x-www-form-urlencoded" {
			s.route(Exchange, false, s.exchangeGrant).ServeHTTP(w, r)
		} else {
			s.route(Refresh, false, s.rotate).ServeHTTP(w, r)
		}
	})
}

// Enter does what the user does on the page. It reports whether the code is one that was given out.
func (s *Server) Enter(code string) bool {
	return s.withDevice(func(d *device) bool { return d.code == code }, func(d *device) { d.entered = true })
}

func (s *Server) withDevice(match func(*device) bool, use func(*device)) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	i := slices.IndexFunc(s.devices, match)
	if i >= 0 {
		use(s.devices[i])
	}
	return i >= 0
}

func (x *exchange) wantClient(id string) bool {
	if id != clientID {
		x.violate("unknown client_id")
	}
	return id == clientID
}

func (s *Server) newCode(x *exchange) {
	if !x.wantJSON() || !x.wantClient(x.text("client_id")) {
		return
	}
	d := &device{id: "deviceauth_" + rand.Text(), code: fmt.Sprintf("WXYZ-%05d", s.nextSerial()), grant: "ac_" + rand.Text(), verifier: rand.Text()}
	s.mu.Lock()
	s.devices, s.issued = append(s.devices, d), append(s.issued, d.id, d.grant, d.verifier)
	s.mu.Unlock()
	sendJSON(x.w, http.StatusOK, obj{"device_auth_id": d.id, "user_code": d.code, "interval": "0"})
}

func (*Server) page(x *exchange) {
	_, _ = io.WriteString(x.w, `<!doctype html><html lang="en"><title>Enter your code</title><h1>Enter your code</h1></html>`)
}

func (s *Server) poll(x *exchange) {
	if !x.wantJSON("device_auth_id", "user_code") {
		return
	}
	var found device
	known := s.withDevice(func(d *device) bool { return d.id == x.text("device_auth_id") && d.code == x.text("user_code") }, func(d *device) {
		d.entered, d.polled = d.entered || d.polled && s.config.AutoApprove, true
		found = *d
	})
	switch {
	case !known:
		x.violate("no such device code")
	case !found.entered:
		x.refuse(http.StatusForbidden, "deviceauth_authorization_pending", "Device authorization is pending.")
	default:
		sendJSON(x.w, http.StatusOK, obj{"authorization_code": found.grant, "code_challenge": "unused", "code_verifier": found.verifier})
	}
}

func (s *Server) exchangeGrant(x *exchange) {
	form := x.r.PostFormValue
	unspent := func(d *device) bool {
		return d.entered && !d.spent && d.grant == form("code") && d.verifier == form("code_verifier")
	}
	switch {
	case !x.wantClient(form("client_id")):
	case form("grant_type") != "authorization_code" || form("redirect_uri") != "https://auth.openai.com/deviceauth/callback":
		x.violate("a form must have the grant type authorization_code, and the registered redirect_uri")
	case !s.withDevice(unspent, func(d *device) { d.spent = true }):
		x.violate("the authorization code or its verifier is wrong")
	default:
		x.issue()
	}
}

func (x *exchange) issue() {
	t := x.Issue(x.config.TokenLife)
	t.AccountID = ""
	sendJSON(x.w, http.StatusOK, t)
}

func (s *Server) rotate(x *exchange) {
	if !x.wantJSON("refresh_token") || !x.wantClient(x.text("client_id")) {
		return
	}
	if x.text("grant_type") != "refresh_token" {
		x.violate("JSON must have the grant type refresh_token")
		return
	}
	switch refusal, known := s.spend(x.text("refresh_token"), "refresh_token_reused"); {
	case !known:
		sendJSON(x.w, http.StatusBadRequest, obj{"error": "invalid_grant"})
	case refusal != "":
		x.refuse(http.StatusUnauthorized, refusal, "Your refresh token is no longer good. Please try signing in again.")
	default:
		x.issue()
	}
}

// spend returns why a refresh token is refused. If it is not, it will be from now on.
func (s *Server) spend(token, because string) (refusal string, known bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if refusal, known = s.refresh[token]; known && refusal == "" {
		s.refresh[token] = because
	}
	return refusal, known
}

func (s *Server) revoke(x *exchange) {
	switch hint := x.text("token_type_hint"); {
	case !x.wantJSON("token"):
	case hint == "refresh_token" && x.text("client_id") == clientID:
		s.spend(x.text("token"), "refresh_token_invalidated")
	case hint == "access_token" && x.text("client_id") == "":
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.access, x.text("token"))
	default:
		x.violate("a refresh token is revoked with the client id, and an access token without")
	}
}
