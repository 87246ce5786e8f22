package chatgpttest

import (
	"io"
	"net/http"
	"time"
)

// A Fault is what happens to one request. It may call answer for the usual reply.
type Fault func(w http.ResponseWriter, r *http.Request, answer func(http.ResponseWriter))

// Fail queues faults for a route: each of its next authorized requests takes one.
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
		return func(w http.ResponseWriter, _ *http.Request, answer func(http.ResponseWriter)) { answer(w) }
	}
	s.faults[route] = queue[1:]
	return queue[0]
}

// Raw is any status with any body.
func Raw(status int, body string) Fault {
	return func(w http.ResponseWriter, _ *http.Request, _ func(http.ResponseWriter)) {
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

// Events is a stream of exactly these events, each of them JSON.
func Events(events ...string) Fault {
	return func(w http.ResponseWriter, _ *http.Request, _ func(http.ResponseWriter)) {
		w.Header().Set("Content-Type", "text/event-stream")
		for _, event := range events {
			_, _ = io.WriteString(w, "data: "+event+"\r\n\r\n")
		}
	}
}

// Quota is a 429 with a code such as usage_limit_reached.
func Quota(code string, resets time.Time) Fault {
	return func(w http.ResponseWriter, _ *http.Request, _ func(http.ResponseWriter)) {
		sendJSON(w, http.StatusTooManyRequests, obj{"error": obj{"type": code, "message": "The usage limit has been reached", "plan_type": "plus", "resets_at": resets.Unix()}})
	}
}

// Stall is silence until the client gives up.
func Stall(_ http.ResponseWriter, r *http.Request, _ func(http.ResponseWriter)) {
	<-r.Context().Done()
	panic(http.ErrAbortHandler)
}

// Drop cuts the connection.
func Drop(http.ResponseWriter, *http.Request, func(http.ResponseWriter)) { panic(http.ErrAbortHandler) }
