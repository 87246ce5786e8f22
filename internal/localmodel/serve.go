package localmodel

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/internal/remote"
)

const (
	startTime = 30 * time.Second
	startPoll = 25 * time.Millisecond
)

// IsStopped reports whether a request failed because nothing listens at an address on this machine.
func IsStopped(err error) bool {
	return remote.Is(err, engine.NotSetUp) && errors.As(err, new(*net.OpError))
}

// listenAddress returns where a server that is started here must listen, if there is such a place.
func (o Ollama) listenAddress() (string, bool) {
	u, err := url.Parse(o.URL)
	if err != nil || u.Scheme != "http" || u.Path != "" {
		return "", false
	}
	return u.Host, remote.IsLoopback(o.URL)
}

// Startable reports whether the address is one at which [Ollama.Start] can run a server.
func (o Ollama) Startable() bool {
	_, ok := o.listenAddress()
	return ok
}

// Start returns once the server listens, running it if need be. A server that it
// runs ends with this process, however that ends. Any number of goroutines and
// processes may call it at once.
func (o Ollama) Start(ctx context.Context) error {
	address, ok := o.listenAddress()
	if !ok {
		return nil // the request that follows says what is wrong
	}
	if listens(ctx, address) || o.Program() == "" {
		return ctx.Err()
	}
	waiting, cancel := context.WithTimeout(ctx, startTime)
	defer cancel()
	err := o.serve(waiting, address)
	if err == nil || ctx.Err() != nil {
		return ctx.Err()
	}
	return &engine.Error{
		Kind:    engine.NotSetUp,
		Message: fmt.Sprintf("Ollama is installed but did not start (%v). Run `ollama serve` to see why, or add a key with `voiceagent login openrouter`.", err),
		Spoken:  "Ollama would not start, so please start it yourself, or add a key in the options.",
		Cause:   err,
	}
}

func (o Ollama) serve(ctx context.Context, address string) error {
	if err := os.MkdirAll(o.Dir, 0o700); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(o.Dir, "start.lock"))
	defer lock.Close()
	if _, err := lock.TryLockContext(ctx, startPoll); err != nil || listens(ctx, address) {
		return err
	}
	log, err := os.Create(filepath.Join(o.Dir, "serve.log"))
	if err != nil {
		return err
	}
	defer log.Close()

	// The address is spelled out, since the user's OLLAMA_HOST may mean every interface.
	env := append(os.Environ(), "OLLAMA_HOST="+address)
	if !o.Cloud {
		env = append(env, "OLLAMA_NO_CLOUD=1")
	}
	wait, stop, err := runWhileWeLive(o.Program(), env, log)
	if err != nil {
		return err
	}
	exited := make(chan error, 1)
	go func() { exited <- wait() }()
	for !listens(ctx, address) {
		select {
		case <-time.After(startPoll):
		case <-ctx.Done():
			_ = stop() // it fails only if the program has ended
			return errors.New("it did not listen in time")
		case err := <-exited:
			if listens(ctx, address) { // another took the port first
				return nil
			}
			output, _ := os.ReadFile(log.Name()) // the status is enough
			return fmt.Errorf("%w: %s", cmp.Or(err, errors.New("it quit")), lastLine(output))
		}
	}
	return nil
}

func listens(ctx context.Context, address string) bool {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", address)
	if err == nil {
		_ = conn.Close() // nothing was sent
	}
	return err == nil
}
