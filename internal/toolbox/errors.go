package toolbox

import (
	"errors"

	"github.com/voiceagent/voiceagent/internal/rpc"
	"github.com/voiceagent/voiceagent/tools"
)

// gateErrors keep their identity from one process to another. The narrowest come first.
var gateErrors = []error{tools.ErrBlocked, tools.ErrReadOnly, tools.ErrPayment, tools.ErrRefused, tools.ErrNotApproved}

// sendable gives one of the gate's errors a reason by which [received] knows it.
func sendable(err error) error {
	for _, cause := range gateErrors {
		if errors.Is(err, cause) {
			return &rpc.Error{Message: err.Error(), Reason: cause.Error()}
		}
	}
	return err
}

func received(err error) error {
	for _, cause := range gateErrors {
		if rpc.Reason(err) == cause.Error() {
			return gateError{err, cause}
		}
	}
	return err
}

type gateError struct {
	error
	cause error
}

func (e gateError) Unwrap() error { return e.cause }
