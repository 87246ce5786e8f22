//go:build unix

package renderers

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"syscall"
	"testing"
)

// TestMain doubles as a renderer, which takes memory at each "+" and gives it back at each "-".
func TestMain(m *testing.M) {
	if !slices.Contains(os.Args, "--type=renderer") {
		os.Exit(m.Run())
	}
	var memory []byte
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); fmt.Println() {
		switch lines.Text() {
		case "+":
			memory, _ = syscall.Mmap(-1, 0, Mark, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
			for i := 0; i < len(memory); i += 4096 {
				memory[i] = 1
			}
		case "-":
			_ = syscall.Munmap(memory)
		}
	}
}

func startRenderer(t *testing.T) (pid int32, tell func(string) error) {
	command := exec.CommandContext(t.Context(), os.Args[0], "--type=renderer")
	in, _ := command.StdinPipe()
	out, _ := command.StdoutPipe()
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = command.Wait() })
	tell = func(order string) error {
		_, _ = fmt.Fprintln(in, order) // a failure shows in the answer
		_, err := io.ReadFull(out, make([]byte, 1))
		return err
	}
	if err := tell(""); err != nil {
		t.Fatal(err)
	}
	return int32(command.Process.Pid), tell
}

func TestATabThatLoadsMeanwhileIsNotTakenForTheFrame(t *testing.T) {
	frame, tellFrame := startRenderer(t)
	tab, tellTab := startRenderer(t)
	found, err := Find(t.Context(),
		func() error { return errors.Join(tellFrame("+"), tellTab("+")) },
		func() error { return tellFrame("-") })
	var pids []int32
	for p := range found {
		pids = append(pids, p.Pid)
	}
	if err != nil || !slices.Contains(pids, frame) || slices.Contains(pids, tab) {
		t.Errorf("found %v (%v), want %d and not %d", pids, err, frame, tab)
	}
}
