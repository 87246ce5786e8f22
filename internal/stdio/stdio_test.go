//go:build unix

package stdio

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"go.uber.org/goleak"
)

// Take changes the whole process, so each test runs one of these in a child.
var hosts = map[string]func(io.ReadWriteCloser) error{
	"noisy": func(s io.ReadWriteCloser) error {
		runtime.GC()
		fmt.Print("go ")
		_, _ = syscall.Write(1, []byte("native "))
		child := exec.Command("/bin/sh", "-c", "cat; printf child")
		child.Stdin, child.Stdout = os.Stdin, os.Stdout
		_ = child.Run()
		_, err := io.Copy(s, s)
		return err
	},
	"inherit": func(s io.ReadWriteCloser) error {
		for _, file := range []*os.File{s.(stream).in, s.(stream).out} {
			if exec.Command("/bin/sh", "-c", fmt.Sprintf("test -e /dev/fd/%d", file.Fd())).Run() == nil {
				return errors.New("a child inherited the stream")
			}
		}
		return nil
	},
	"read":  func(s io.ReadWriteCloser) error { return interrupt(s, s.Read) },
	"write": func(s io.ReadWriteCloser) error { return interrupt(s, s.Write) },
}

func interrupt(s io.Closer, operation func([]byte) (int, error)) error {
	time.AfterFunc(200*time.Millisecond, func() { _ = s.Close() })
	time.AfterFunc(time.Minute, func() { panic("still blocked") })
	if _, err := operation(make([]byte, 8<<20)); !errors.Is(err, os.ErrClosed) {
		return fmt.Errorf("got %w, want os.ErrClosed", err)
	}
	return nil
}

func TestMain(m *testing.M) {
	host := hosts[os.Getenv("STDIO_TEST_HOST")]
	if host == nil {
		goleak.VerifyTestMain(m)
		return
	}
	s, err := Take()
	if err == nil {
		err = host(s)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func command(t *testing.T, host string) (cmd *exec.Cmd, stderr *strings.Builder) {
	cmd, stderr = exec.CommandContext(t.Context(), os.Args[0]), new(strings.Builder)
	cmd.Env, cmd.Stderr = append(os.Environ(), "STDIO_TEST_HOST="+host), stderr
	return cmd, stderr
}

func pipe(t *testing.T) (r, w *os.File) {
	t.Helper()
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = r.Close(), w.Close() })
	return r, w
}

func TestOnlyTheProtocolUsesTheStream(t *testing.T) {
	cmd, stderr := command(t, "noisy")
	cmd.Stdin = strings.NewReader("frame")
	out, err := cmd.Output()
	if err != nil || string(out) != "frame" || stderr.String() != "go native child" {
		t.Errorf("got %v, output %q and standard error %q", err, out, stderr)
	}
}

func TestPrintingSurvivesABrokenStandardError(t *testing.T) {
	cmd, _ := command(t, "noisy")
	r, w := pipe(t)
	_ = r.Close()
	cmd.Stdin, cmd.Stderr = strings.NewReader("frame"), w
	if out, err := cmd.Output(); err != nil || string(out) != "frame" {
		t.Errorf("got %v and output %q", err, out)
	}
}

func TestChildrenDoNotInheritTheStream(t *testing.T) {
	cmd, stderr := command(t, "inherit")
	if err := cmd.Run(); err != nil {
		t.Errorf("%v: %s", err, stderr)
	}
}

func TestCloseInterrupts(t *testing.T) {
	for _, operation := range []string{"read", "write"} {
		t.Run(operation, func(t *testing.T) {
			cmd, stderr := command(t, operation)
			cmd.Stdin, _ = pipe(t) // a browser that neither writes nor reads
			_, cmd.Stdout = pipe(t)
			if err := cmd.Run(); err != nil {
				t.Errorf("%v: %s", err, stderr)
			}
		})
	}
}
