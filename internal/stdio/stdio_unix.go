//go:build unix

package stdio

import (
	"os"
	"os/signal"

	"golang.org/x/sys/unix"
)

func take() (stream, error) {
	empty, err := os.Open(os.DevNull)
	if err != nil {
		return stream{}, err
	}
	defer empty.Close()

	in, err := divert(unix.Stdin, empty)
	if err != nil {
		return stream{}, err
	}
	// os.Stdout follows descriptor 1. Replacing the variable would let the
	// garbage collector close that descriptor.
	out, err := divert(unix.Stdout, os.Stderr)
	if err != nil {
		_ = in.Close()
		return stream{}, err
	}
	// Printing must not kill the host once nobody reads the browser's standard error.
	signal.Notify(make(chan os.Signal, 1), unix.SIGPIPE)
	return stream{in, out}, nil
}

// divert returns a private copy of fd, and points fd itself at substitute.
func divert(fd int, substitute *os.File) (*os.File, error) {
	private, err := unix.FcntlInt(uintptr(fd), unix.F_DUPFD_CLOEXEC, unix.Stderr+1)
	if err != nil {
		return nil, err
	}
	if err = makeInterruptible(private); err == nil {
		err = unix.Dup2(int(substitute.Fd()), fd)
	}
	if err != nil {
		_ = unix.Close(private)
		return nil, err
	}
	return os.NewFile(uintptr(private), "native messaging"), nil
}

// makeInterruptible lets Go's poller wait on a pipe or socket. Anything else is
// left alone: a terminal would keep the setting after the host has gone.
func makeInterruptible(fd int) error {
	var stat unix.Stat_t
	if err := unix.Fstat(fd, &stat); err != nil {
		return err
	}
	if kind := stat.Mode & unix.S_IFMT; kind != unix.S_IFIFO && kind != unix.S_IFSOCK {
		return nil
	}
	return unix.SetNonblock(fd, true)
}
