package browsers

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
)

// errNoDisplay means that there is no desktop to show a window on.
var errNoDisplay = errors.New("There is no display to open a browser on: neither DISPLAY nor WAYLAND_DISPLAY is set. Run this from your desktop.")

func checkDisplay(goos string) error {
	if goos == "linux" && os.Getenv("DISPLAY") == "" && os.Getenv("WAYLAND_DISPLAY") == "" {
		return errNoDisplay
	}
	return nil
}

// A process is a program that may outlive this one.
type process struct {
	name   string
	exited <-chan error
	log    *os.File // not a pipe, which would break when this program ends
}

func start(name string, command []string) (*process, error) {
	log, err := os.CreateTemp("", "voiceagent-browser-*.log")
	if err != nil {
		return nil, fmt.Errorf("starting %s: %w", name, err)
	}
	exited := make(chan error, 1)
	p := &process{name: name, exited: exited, log: log}
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = log, log, detached()
	if err := cmd.Start(); err != nil {
		p.forget()
		return nil, fmt.Errorf("starting %s: %w", name, err)
	}
	go func() { exited <- cmd.Wait() }()
	return p, nil
}

// forget leaves the process to itself.
func (p *process) forget() {
	_ = p.log.Close()
	_ = os.Remove(p.log.Name())
}

// failure explains an early exit with the last that the process printed.
func (p *process) failure(cause error) error {
	const quoted = 1 << 10
	var last []byte
	if info, err := p.log.Stat(); err == nil {
		last, _ = io.ReadAll(io.NewSectionReader(p.log, max(0, info.Size()-quoted), quoted))
	}
	said := strings.TrimSpace(strings.ToValidUTF8(string(last), ""))
	if said != "" {
		said = " It said:\n" + said
	}
	return fmt.Errorf("%s exited at once (%w). Check that it starts by itself.%s", p.name, cause, said)
}
