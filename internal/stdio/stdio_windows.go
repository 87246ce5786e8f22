package stdio

import (
	"fmt"
	"os"

	"golang.org/x/sys/windows"
)

// The C runtime keeps its own table of descriptors, which native libraries print through.
var (
	cRuntime = windows.NewLazySystemDLL("ucrtbase.dll")
	cOpen    = cRuntime.NewProc("_open_osfhandle")
	cDup2    = cRuntime.NewProc("_dup2")
)

// retired keeps the garbage collector from closing handles that the C runtime has closed.
var retired []*os.File

// take relies on os.File, whose Close cancels a pipe's pending reads and writes.
func take() (stream, error) {
	empty, err := os.OpenFile(os.DevNull, os.O_RDWR, 0)
	if err != nil {
		return stream{}, err
	}
	if _, err := os.Stderr.Stat(); err != nil {
		os.Stderr = empty // a browser may give its host no standard error
	}
	in, err := divert(0, windows.STD_INPUT_HANDLE, &os.Stdin, empty)
	if err != nil {
		return stream{}, err
	}
	out, err := divert(1, windows.STD_OUTPUT_HANDLE, &os.Stdout, os.Stderr)
	if err != nil {
		_ = in.Close()
		return stream{}, err
	}
	return stream{in, out}, nil
}

// divert returns a private copy of a standard stream, and points its three
// names (C's descriptor, Windows' handle and Go's variable) at substitute.
func divert(fd uintptr, standard uint32, variable **os.File, substitute *os.File) (*os.File, error) {
	handle, err := duplicate(*variable)
	if err != nil {
		return nil, err
	}
	private := os.NewFile(uintptr(handle), "native messaging")
	retired = append(retired, *variable)
	*variable = substitute
	if err = divertInC(fd, substitute); err == nil {
		err = windows.SetStdHandle(standard, windows.Handle(substitute.Fd()))
	}
	if err != nil {
		_ = private.Close()
		return nil, err
	}
	return private, nil
}

func divertInC(fd uintptr, substitute *os.File) error {
	if err := cRuntime.Load(); err != nil {
		return err
	}
	handle, err := duplicate(substitute)
	if err != nil {
		return err
	}
	opened, _, _ := cOpen.Call(uintptr(handle), 0)
	if int32(opened) < 0 {
		return fmt.Errorf("the C runtime cannot open %s", substitute.Name())
	}
	if result, _, _ := cDup2.Call(opened, fd); int32(result) != 0 {
		return fmt.Errorf("the C runtime cannot replace descriptor %d", fd)
	}
	return nil
}

// duplicate returns a handle to file that child processes do not inherit.
func duplicate(file *os.File) (handle windows.Handle, err error) {
	self := windows.CurrentProcess()
	err = windows.DuplicateHandle(self, windows.Handle(file.Fd()), self, &handle, 0, false, windows.DUPLICATE_SAME_ACCESS)
	return handle, err
}
