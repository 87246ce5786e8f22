package engine

import "time"

// A Kind sorts failures by what can be done about them.
type Kind int

// The kinds of failure.
const (
	Refused     Kind = iota // the service will not take this request
	BadKey                  // the key is missing or wrong
	NoCredit                // the account cannot pay
	NotSetUp                // a model or program is missing, or is not running
	RateLimited             // too many requests for now
	Unavailable             // the service failed
	Offline                 // the service cannot be reached, or the connection broke
	Stalled                 // the service went quiet
	EmptyReply              // the service answered with nothing
)

func (k Kind) String() string {
	names := []string{"refused", "bad key", "no credit", "not set up", "rate limited", "unavailable", "offline", "stalled", "empty reply"}
	if k < 0 || int(k) >= len(names) {
		return "unknown"
	}
	return names[k]
}

// Transient reports whether the same request may succeed a moment later.
func (k Kind) Transient() bool {
	switch k {
	case RateLimited, Unavailable, Offline, Stalled, EmptyReply:
		return true
	default:
		return false
	}
}

// An Error is a stage's failure, in words for the user.
type Error struct {
	Kind Kind

	// Message names the cause and what to do next, in whole sentences. It
	// never holds a secret.
	Message string

	// Spoken, if set, is a short form of Message to be said aloud.
	Spoken string

	// RetryAfter is how long the service asked to be left alone, if it did.
	RetryAfter time.Duration

	// Cause is the underlying error, if any.
	Cause error
}

func (e *Error) Error() string { return e.Message }

func (e *Error) Unwrap() error { return e.Cause }
