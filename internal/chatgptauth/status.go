package chatgptauth

import (
	"errors"
	"strings"
	"time"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
)

// PasteWarning is the caveat of a refresh token that was pasted.
const PasteWarning = "A refresh token works once, so when VoiceAgent renews pasted tokens, the Codex that they came from is signed out. Signing in with a code avoids that."

// A Status describes the account, and holds no token.
type Status struct {
	Stored  bool      // there is something to sign out of
	Email   string    // empty if unknown
	Plan    string    // such as Plus; empty if unknown
	Pasted  bool      // the tokens are another program's
	Renews  bool      // there is a refresh token
	Expires time.Time // the access token's end; zero if unknown
	Problem error     // why the account cannot be used, or nil
}

// Status reads the account. It uses no network.
func (a Account) Status() Status {
	r, err := a.load()
	if err != nil {
		return Status{Stored: !errors.Is(err, ErrSignedOut), Problem: err}
	}
	s := Status{
		Stored: true, Email: r.Email, Plan: cases.Title(language.English).String(strings.ReplaceAll(r.Plan, "_", " ")),
		Pasted: r.Pasted, Renews: r.Refresh != "", Expires: r.expires(),
	}
	if r.unusable() {
		s.Problem = r.spent()
	}
	return s
}

// Who returns what is known of the email and the plan, to follow "signed in".
func (s Status) Who() (who string) {
	if s.Email != "" {
		who = " as " + s.Email
	}
	if s.Plan != "" {
		who += ", on the " + s.Plan + " plan"
	}
	return who
}

// Caveat returns what the user should know about an account that works, if anything.
// calls says whether it is to place GPT-Live calls.
func (s Status) Caveat(calls bool) string {
	if s.Problem != nil {
		return ""
	}
	var caveats []string
	switch {
	case s.Pasted && s.Renews:
		caveats = append(caveats, PasteWarning)
	case !s.Renews && !s.Expires.IsZero():
		caveats = append(caveats, "There is no refresh token, so this sign-in ends on "+s.Expires.Format("2 January at 15:04")+".")
	case !s.Renews:
		caveats = append(caveats, "There is no refresh token, so this sign-in ends when its access token expires.")
	}
	if calls && (s.Plan == "Free" || s.Plan == "Go") {
		caveats = append(caveats, "This plan may not include GPT-Live. With chatgpt.live off, this machine listens and speaks instead.")
	}
	return strings.Join(caveats, " ")
}
