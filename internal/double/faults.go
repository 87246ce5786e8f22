package double

import (
	"net/http"
	"time"
)

// A Fault is what happens to one request in place of its answer.
type Fault struct {
	refusal *refusal
	breaks  breakage
	after   int
}

type breakage int

const (
	intact breakage = iota
	errorInside
	empty
	stall
	drop
)

// The faults that take no argument.
var (
	BadKey     = Fault{refusal: badKey}
	NoCredit   = Fault{refusal: &refusal{status: http.StatusPaymentRequired, message: "Insufficient credits."}}
	Overloaded = Fault{refusal: &refusal{status: http.StatusServiceUnavailable, message: "The provider is overloaded."}}

	ErrorInside = Fault{breaks: errorInside} // status 200, with a provider's failure in the body or stream
	Empty       = Fault{breaks: empty}       // status 200, with no text, calls or audio
	Stall       = Fault{breaks: stall}       // silence until the client gives up
	Drop        = Fault{breaks: drop}        // the connection is cut
)

// RateLimit is a 429 with a Retry-After, in whole seconds, unless that is zero.
func RateLimit(retryAfter time.Duration) Fault {
	return Fault{refusal: &refusal{
		status: http.StatusTooManyRequests, message: "Rate limit exceeded.", retryAfter: retryAfter,
		metadata: obj{"error_type": "rate_limit_exceeded"},
	}}
}

// BudgetBusy is OpenRouter's one transient 402: parallel calls on a low balance.
func BudgetBusy(retryAfter time.Duration) Fault {
	return Fault{refusal: &refusal{
		status: http.StatusPaymentRequired, message: "Too many requests in flight for this balance.", retryAfter: retryAfter,
		metadata: obj{"reason": "in_flight_budget_exhausted"},
	}}
}

// Raw is any status with any body.
func Raw(status int, body string) Fault {
	return Fault{refusal: &refusal{status: status, raw: &body}}
}

// After makes [ErrorInside], [Stall] or [Drop] strike once n pieces of text, or
// n writes of audio, have been sent, or at the reply's end if it is shorter.
func (f Fault) After(n int) Fault {
	f.after = n
	return f
}

// Fail queues faults for a route: each of its next valid requests takes one.
func (s *Server) Fail(route Route, faults ...Fault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.faults[route] = append(s.faults[route], faults...)
}

func (s *Server) nextFault(route Route) Fault {
	s.mu.Lock()
	defer s.mu.Unlock()
	queue := s.faults[route]
	if len(queue) == 0 {
		return Fault{}
	}
	s.faults[route] = queue[1:]
	return queue[0]
}

// strike ends the handler if the fault is a stall or a drop.
func (x *exchange) strike() {
	switch x.fault.breaks {
	case stall:
		<-x.r.Context().Done()
		panic(http.ErrAbortHandler)
	case drop:
		panic(http.ErrAbortHandler)
	default:
	}
}

// due reports whether a fault in mid-reply is due after n pieces.
func (f Fault) due(n int) bool { return f.breaks != intact && n >= f.after }
