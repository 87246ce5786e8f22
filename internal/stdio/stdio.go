// Package stdio takes standard input and output away from the rest of the
// process, so that only the protocol uses them.
package stdio

import (
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/term"
)

// ErrTerminal means that a person, not a browser, started the host.
var ErrTerminal = errors.New("The browser runs this command itself. Run `voiceagent` to install the extension and open a browser.")

// Take returns the process's standard input and output as one stream, whose
// Close interrupts a blocked read or write. Child processes do not inherit it.
//
// From then on, whatever Go code, a native library or a child prints goes to
// standard error, and standard input is empty. Call Take once, before anything
// else runs.
func Take() (io.ReadWriteCloser, error) {
	if term.IsTerminal(int(os.Stdin.Fd())) {
		return nil, ErrTerminal
	}
	s, err := take()
	if err != nil {
		return nil, fmt.Errorf("taking over standard input and output: %w", err)
	}
	return s, nil
}

type stream struct{ in, out *os.File }

func (s stream) Read(p []byte) (int, error)  { return s.in.Read(p) }
func (s stream) Write(p []byte) (int, error) { return s.out.Write(p) }
func (s stream) Close() error                { return errors.Join(s.out.Close(), s.in.Close()) }
