package remote

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"regexp"
	"strings"
	"unicode"

	"github.com/voiceagent/voiceagent/engine"
)

const maxQuote = 300 // characters of a server's own words

// Errorf returns an [*engine.Error] with a formatted message.
func Errorf(kind engine.Kind, format string, args ...any) *engine.Error {
	return &engine.Error{Kind: kind, Message: fmt.Sprintf(format, args...)}
}

// Is reports whether err is an [*engine.Error] of the given kind.
func Is(err error, kind engine.Kind) bool {
	failure, ok := errors.AsType[*engine.Error](err)
	return ok && failure.Kind == kind
}

func (c *Client) failure(kind engine.Kind, cause error, format string, args ...any) *engine.Error {
	failure := Errorf(kind, "%s %s", c.Name(), fmt.Sprintf(format, args...))
	// A parser's error quotes its input, which may be the key coming back.
	if cause != nil && c.service.Key != "" && strings.Contains(cause.Error(), c.service.Key) {
		cause = errors.New(c.scrub(cause.Error()))
	}
	failure.Cause = cause
	return failure
}

// Broken is the failure of a reply that ended before it was whole.
func (c *Client) Broken(cause error) error {
	return c.failure(engine.Offline, cause, "was cut off in mid-reply. Check the connection, then try again.")
}

// Unreadable is the failure of a reply that is not what the API promises.
func (c *Client) Unreadable(cause error) error {
	return c.failure(engine.Unavailable, cause, "sent a reply that cannot be read. Check its address in the settings, and that the network needs no sign-in.")
}

func (c *Client) unreachable(err error) error {
	if failure, ok := errors.AsType[*engine.Error](err); ok {
		return failure // the caller's own transport refused, in its own words
	}
	host := c.base.Hostname()
	local := host == "localhost" || net.ParseIP(host).IsLoopback()
	op, _ := errors.AsType[*net.OpError](err)
	switch {
	case errors.As(err, new(*tls.CertificateVerificationError)):
		return c.failure(engine.Refused, err, "showed a certificate that cannot be trusted. Check its address, the clock, and that the network needs no sign-in.")
	case errors.Is(err, http.ErrSchemeMismatch):
		return c.failure(engine.Refused, err, "does not use https. Start its address with http:// in the settings.")
	case c.service.Stopped != nil && local && op != nil && op.Op == "dial":
		stopped := *c.service.Stopped
		stopped.Cause = err
		return &stopped
	default:
		return c.failure(engine.Offline, err, "cannot be reached at %s. Check the connection, then try again.", c.base.Host)
	}
}

var (
	aboutKey     = regexp.MustCompile(`(?i)invalid.api.key|api.key.(is.)?(invalid|not.valid|expired)|valid api key|authentication`)
	aboutCredit  = regexp.MustCompile(`(?i)insufficient_quota|credit balance is too low|payment_required`)
	aboutContext = regexp.MustCompile(`(?i)context.(length|size|window)|prompt (is )?too long`)
	aboutPolicy  = regexp.MustCompile(`(?i)data policy|zero data retention`)
	aboutRate    = regexp.MustCompile(`(?i)rate.limit`)
)

// explain sorts a rejection and says what to do about it.
func (c *Client) explain(r *Rejection) error {
	r.Detail, r.codes = c.scrub(r.Detail), c.scrub(r.codes)
	said := ""
	if r.Detail != "" {
		said = fmt.Sprintf(" (“%s”)", r.Detail)
	}
	kind, format, args := engine.Refused, "refused the request%s. Check the model in the settings; `voiceagent models` lists them.", []any{said}
	switch status := r.Status; {
	case status == http.StatusUnauthorized, status/100 == 4 && r.Mentions(aboutKey):
		// Some services quote part of a wrong key, so their words are left out.
		r.Detail = ""
		kind, format, args = engine.BadKey, "did not accept the API key. %s", []any{c.service.KeyAdvice}
	case status == http.StatusPaymentRequired && strings.Contains(r.codes, "in_flight_budget_exhausted"):
		kind, format, args = engine.RateLimited, "is holding back requests because the balance is low. Wait a moment. %s", []any{c.service.CreditAdvice}
	case status == http.StatusPaymentRequired, r.Mentions(aboutCredit):
		kind, format, args = engine.NoCredit, "says that the account or key is out of credit. %s", []any{c.service.CreditAdvice}
	case status == http.StatusTooManyRequests, status == 0 && r.Mentions(aboutRate):
		kind, format = engine.RateLimited, "is limiting the rate of requests%s. Wait a moment, then try again."
	case r.TooLong():
		format = "cannot take that much at once%s. Start a new conversation, or choose a model with a longer context."
	case status == 0, status == http.StatusRequestTimeout, status >= 500:
		kind, format = engine.Unavailable, "failed%s. Try again in a moment, or choose another model."
	case status/100 == 3:
		format, args = "redirected the request, and it was not followed. Put the server's own address in the settings.", nil
	case r.Mentions(aboutPolicy):
		format = "has no provider for this model that meets your privacy settings%s. Choose another model, or relax them."
	case status == http.StatusForbidden:
		format = "does not allow this request%s. Check what the key may use, or choose another model."
	case status == http.StatusNotFound:
		format = "has no such model or route%s. Check its address and model in the settings; `voiceagent models` lists them."
	}
	failure := c.failure(kind, r, format, args...)
	failure.RetryAfter = r.retryAfter
	return failure
}

var keyLike = regexp.MustCompile(`\b(sk-|gsk_|AIza|eyJ)[\w*.-]{6,}`)

// scrub makes a server's words safe to show: one short line without the key.
func (c *Client) scrub(text string) string {
	// A placeholder of a few letters, for a server that takes any key, would match inside words.
	if len(c.service.Key) > 3 {
		text = strings.ReplaceAll(text, c.service.Key, "[key]")
	}
	text = keyLike.ReplaceAllString(text, "[key]")
	text = strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsPrint(r) }), " ")
	if runes := []rune(text); len(runes) > maxQuote {
		return string(runes[:maxQuote]) + "…"
	}
	return text
}

// Error gives the status and the server's own words.
func (r *Rejection) Error() string {
	return fmt.Sprintf("status %d: %s", r.Status, cmp.Or(r.Detail, http.StatusText(r.Status)))
}

// TooLong reports whether the request was too large for the service or for the model's context.
func (r *Rejection) TooLong() bool {
	return r.Status == http.StatusRequestEntityTooLarge || r.Mentions(aboutContext)
}
