package double

import (
	"fmt"
	"io"
	"net/http"
	"strconv"
	"time"
)

// A refusal is an error reply, before it is put in one service's own form.
type refusal struct {
	status     int
	message    string
	metadata   obj
	retryAfter time.Duration
	raw        *string
	violation  bool
}

var badKey = &refusal{status: http.StatusUnauthorized, message: "User not found."}

// refuse is a 400 that a correct client may meet.
func refuse(format string, args ...any) *refusal {
	return &refusal{status: http.StatusBadRequest, message: fmt.Sprintf(format, args...)}
}

// violate is a 400 that a correct client never meets.
func violate(format string, args ...any) *refusal {
	r := refuse(format, args...)
	r.violation = true
	return r
}

func (r *refusal) withStatus(status int) *refusal {
	r.status = status
	return r
}

func (x *exchange) refuse(r *refusal) {
	if r.violation {
		x.mu.Lock()
		x.violations = append(x.violations, x.r.Method+" "+x.r.URL.Path+": "+r.message)
		x.mu.Unlock()
	}
	if r.retryAfter > 0 {
		x.w.Header().Set("Retry-After", strconv.Itoa(int(r.retryAfter.Seconds())))
	}
	if r.raw != nil {
		x.w.WriteHeader(r.status)
		_, _ = io.WriteString(x.w, *r.raw)
		return
	}
	x.sendJSON(x.phrase(r))
}

// phrase returns a refusal's status and body as the service would put them.
func (x *exchange) phrase(r *refusal) (int, any) {
	service, broke := x.config.Service, r.status == http.StatusPaymentRequired
	switch {
	case service == OpenRouter:
		body := obj{"code": r.status, "message": r.message}
		if r.metadata != nil {
			body["metadata"] = r.metadata
		}
		return r.status, obj{"error": body}
	case service == Speaches || service == Kokoro:
		return r.status, obj{"detail": r.message}
	case service == Gemini && r == badKey:
		return http.StatusBadRequest, []obj{{"error": obj{"code": 400, "message": "Please pass a valid API key", "status": "INVALID_ARGUMENT"}}}
	case service == Gemini:
		return r.status, []obj{{"error": obj{"code": r.status, "message": r.message}}}
	case service == OpenAI && broke:
		return http.StatusTooManyRequests, obj{"error": obj{"code": "insufficient_quota", "message": "You exceeded your current quota."}}
	case service == Anthropic && broke:
		return http.StatusBadRequest, obj{"error": obj{"message": "Your credit balance is too low to access the Anthropic API."}}
	default:
		return r.status, obj{"error": obj{"code": nil, "type": "invalid_request_error", "message": r.message}}
	}
}
