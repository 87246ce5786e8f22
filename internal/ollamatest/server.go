package ollamatest

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	startTimeout = time.Minute
	stopTimeout  = 10 * time.Second
)

// A Server is a running `ollama serve`.
type Server struct {
	URL string // such as http://127.0.0.1:PORT

	program string
	home    string
	env     []string
	process *os.Process
	exited  chan struct{}
}

// Serve starts Ollama on the models in a folder, which may be empty. It touches
// nothing of the user's own Ollama. The caller must close it.
func Serve(models string) (*Server, error) {
	program, err := Program()
	if err != nil {
		return nil, err
	}
	address, err := freeAddress()
	if err != nil {
		return nil, err
	}
	home, err := os.MkdirTemp("", "ollamatest")
	if err != nil {
		return nil, err
	}
	s := &Server{URL: "http://" + address, program: program, home: home, exited: make(chan struct{})}
	s.env = append(
		slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "OLLAMA_") }),
		"HOME="+home, "USERPROFILE="+home, "OLLAMA_HOST="+address, "OLLAMA_MODELS="+models,
		"OLLAMA_NO_CLOUD=1",
		"OLLAMA_NOPRUNE=1", // other tests share the folder
	)
	if err := s.start(address); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func freeAddress() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	defer listener.Close()
	return listener.Addr().String(), nil
}

// Command returns an ollama command that talks to this server.
func (s *Server) Command(args ...string) *exec.Cmd {
	cmd := exec.Command(s.program, args...)
	cmd.Env = s.env
	return cmd
}

func (s *Server) start(address string) error {
	log, err := os.Create(filepath.Join(s.home, "serve.log"))
	if err != nil {
		return err
	}
	defer log.Close()
	cmd := s.Command("serve")
	cmd.Stdout, cmd.Stderr = log, log
	endWithParent(cmd)
	if err := cmd.Start(); err != nil {
		return err
	}
	s.process = cmd.Process
	go func() {
		defer close(s.exited)
		_ = cmd.Wait() // it ends by a signal
	}()

	// The log, unlike a dial, cannot mistake another program on the port for Ollama.
	deadline := time.After(startTimeout)
	for {
		output, _ := os.ReadFile(log.Name())
		if strings.Contains(string(output), "Listening on "+address) {
			return nil
		}
		select {
		case <-time.After(20 * time.Millisecond):
			continue
		case <-s.exited:
		case <-deadline:
		}
		output, _ = os.ReadFile(log.Name())
		return fmt.Errorf("ollama serve did not start:\n%s", output)
	}
}

// Close stops the server and waits for it. It may be called twice.
func (s *Server) Close() {
	defer os.RemoveAll(s.home)
	if s.process == nil {
		return
	}
	// An interrupt lets it stop the process that holds the model. Windows has none.
	if s.process.Signal(os.Interrupt) == nil {
		select {
		case <-s.exited:
		case <-time.After(stopTimeout):
		}
	}
	_ = s.process.Kill() // it has usually gone already
	<-s.exited
}
