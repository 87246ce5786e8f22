package remote

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/voiceagent/voiceagent/engine"
)

const (
	maxRejectionSize = 64 << 10
	maxRetryAfter    = 24 * time.Hour
)

// A Rejection is a server's own account of a failure. It is the cause of the
// [*engine.Error] that reports it.
type Rejection struct {
	Status int    // the HTTP status, or the code of an error inside a 200; zero if it had none
	Detail string // the server's words, scrubbed

	// Resets is when a used-up allowance is renewed, if the server said so.
	Resets time.Time

	codes      string
	retryAfter time.Duration
}

// Rejected returns the server's account of err, or nil if it gave none.
func Rejected(err error) *Rejection {
	r, _ := errors.AsType[*Rejection](err)
	return r
}

// RefusedFor reports whether the server refused a request in words that match topic.
func RefusedFor(err error, topic *regexp.Regexp) bool {
	r := Rejected(err)
	return r != nil && Is(err, engine.Refused) && r.Mentions(topic)
}

// Mentions reports whether the server's words or codes match topic.
func (r *Rejection) Mentions(topic *regexp.Regexp) bool {
	return topic.MatchString(r.Detail) || topic.MatchString(r.codes)
}

func (r *Response) rejection() error {
	body, _ := io.ReadAll(io.LimitReader(r, maxRejectionSize)) // the status is enough
	if err := r.ctx.Err(); err != nil {
		return err
	}
	rejection, found := parseRejection(body)
	if !found {
		rejection = &Rejection{Detail: otherDetail(body)}
	}
	rejection.Status = r.status
	rejection.retryAfter = cmp.Or(parseRetryAfter(r.Header.Get("Retry-After")), rejection.retryAfter)
	return r.client.explain(rejection)
}

// parseRejection reads {"error":…}, or Gemini's [{"error":…}].
func parseRejection(data []byte) (*Rejection, bool) {
	if !bytes.Contains(data, []byte(`"error"`)) {
		return nil, false
	}
	var list []json.RawMessage
	if json.Unmarshal(data, &list) == nil && len(list) > 0 {
		data = list[0]
	}
	var body struct{ Error any }
	if json.Unmarshal(data, &body) != nil {
		return nil, false
	}
	if text, ok := body.Error.(string); ok && text != "" {
		return &Rejection{Detail: text}, true
	}
	failure, ok := body.Error.(map[string]any)
	if !ok {
		return nil, false
	}
	metadata, _ := failure["metadata"].(map[string]any)
	availability, _ := failure["availability"].(map[string]any)
	status, _ := failure["code"].(float64)
	wait, _ := availability["retry_after"].(float64)
	var resets time.Time
	if at, _ := failure["resets_at"].(float64); at > 0 {
		resets = time.Unix(int64(at), 0)
	}
	return &Rejection{
		Status: int(status),
		Resets: resets,
		// OpenRouter says only "Provider returned error", and puts that error in raw.
		Detail:     joinTexts(failure["message"], metadata["raw"]),
		codes:      joinTexts(failure["code"], failure["type"], failure["param"], metadata["error_type"], metadata["reason"]),
		retryAfter: seconds(wait),
	}, true
}

// otherDetail reads FastAPI's {"detail":…}, or plain text. A page of HTML says nothing of use.
func otherDetail(data []byte) string {
	var body struct{ Detail, Message any }
	if json.Unmarshal(data, &body) != nil {
		if bytes.HasPrefix(bytes.TrimSpace(data), []byte("<")) {
			return ""
		}
		return string(data)
	}
	switch detail := body.Detail.(type) {
	case map[string]any:
		return joinTexts(detail["message"])
	case []any:
		// Each problem also echoes the input, which is the user's speech.
		var texts []any
		for _, item := range detail {
			problem, _ := item.(map[string]any)
			location, _ := problem["loc"].([]any)
			texts = append(texts, joinTexts(location...), problem["msg"])
		}
		return joinTexts(texts...)
	default:
		return joinTexts(detail, body.Message)
	}
}

func joinTexts(values ...any) string {
	var texts []string
	for _, v := range values {
		if text, _ := v.(string); text != "" {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, ": ")
}

func parseRetryAfter(header string) time.Duration {
	if when, err := http.ParseTime(header); err == nil {
		return seconds(time.Until(when).Seconds())
	}
	n, _ := strconv.ParseFloat(header, 64)
	return seconds(n)
}

func seconds(n float64) time.Duration {
	if n > 0 {
		return time.Duration(min(n, maxRetryAfter.Seconds()) * float64(time.Second))
	}
	return 0
}
