package rpc

import (
	"encoding/json"
	"errors"
)

const (
	codeUnknownMethod = -32601
	codeInvalidParams = -32602
	codeFailed        = -32000

	// cancelMethod is the notification that withdraws the call with an id.
	cancelMethod = "$cancel"
)

// ErrClosed is returned once the connection has ended.
var ErrClosed = errors.New("the connection has closed")

type message struct {
	Version string          `json:"jsonrpc"`
	ID      *int64          `json:"id,omitempty"`
	Method  string          `json:"method,omitempty"`
	Params  json.RawMessage `json:"params,omitempty"`
	Result  json.RawMessage `json:"result,omitempty"`
	Error   *Error          `json:"error,omitempty"`
}

func (m message) encode() ([]byte, error) {
	m.Version = "2.0"
	return json.Marshal(m)
}

type cancellation struct {
	ID int64 `json:"id"`
}

// An Error is a failure that the peer reported. A handler returns one to give a reason.
type Error struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
	Reason  string `json:"data,omitempty"` // a word for programs to act on
}

func (e *Error) Error() string { return e.Message }

// Reason returns the reason of the [Error] in err's chain, or "".
func Reason(err error) string {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Reason
	}
	return ""
}

func toError(err error) *Error {
	wire := Error{Code: codeFailed, Message: err.Error(), Reason: Reason(err)}
	if e, ok := errors.AsType[*Error](err); ok && e.Code != 0 {
		wire.Code = e.Code
	}
	return &wire
}
