// Package localmodel finds a language model on this machine, and gets one where
// there is none: it installs and starts Ollama, and adds models to it.
//
// Its errors are sentences for the user.
package localmodel

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/internal/remote"
)

// probeTime is how long a port that may be any program's is given to answer.
const probeTime = 2 * time.Second

// A Reasoner is a provider's reasoning stage that can describe its models.
type Reasoner interface {
	engine.Reasoner
	engine.Warmer
	Models(context.Context) ([]engine.Model, error)
	InEffect(context.Context) (model, voice string, err error)
	Traits(context.Context) (engine.Traits, error)
}

// A Server is one place to look for a model.
type Server struct {
	Reasoner
	Title, URL string

	// Identify reports whether such a server is there, and not another program. Ollama needs none.
	Identify func(context.Context) bool
}

// A Finder reasons on the first server that has a model, and looks again once that one has gone.
type Finder struct {
	Ollama Server
	Others []Server // tried in order after Ollama

	// Start, if not nil, starts Ollama. It is called only if no server that is running will do.
	Start func(context.Context) error

	// Preamble is how every request begins. The server is given it ahead of the
	// first, because a processor takes many seconds to read the tools.
	Preamble engine.Request

	// Notice is told when a server other than Ollama is taken.
	Notice func(message string)

	found atomic.Pointer[Server]

	mu          sync.Mutex
	primed      bool
	stopPriming context.CancelFunc
	priming     sync.WaitGroup
}

// Found returns the server in use, looking for one if need be. With none, the error is Ollama's.
func (f *Finder) Found(ctx context.Context) (*Server, error) {
	if s := f.found.Load(); s != nil {
		return s, nil
	}
	s, err := f.search(ctx)
	if err == nil {
		f.found.Store(s)
	}
	return s, err
}

func (f *Finder) search(ctx context.Context) (*Server, error) {
	_, err := f.Ollama.Traits(ctx)
	if err == nil {
		return &f.Ollama, nil
	}
	for i, other := range f.Others {
		models := other.listed(ctx)
		if len(models) == 0 {
			continue
		}
		if model, _, _ := other.InEffect(ctx); slices.ContainsFunc(models, func(m engine.Model) bool { return m.ID == model }) {
			f.Notice(fmt.Sprintf("Answers come from %s, found on %s at %s.", model, other.Title, other.URL))
			return &f.Others[i], nil
		}
	}
	if err = f.startAfter(ctx, err); err == nil {
		_, err = f.Ollama.Traits(ctx)
	}
	if err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	return &f.Ollama, nil
}

// listed returns a server's models, or none unless it is what its title says.
func (s Server) listed(ctx context.Context) []engine.Model {
	ctx, cancel := context.WithTimeout(ctx, probeTime)
	defer cancel()
	if !s.Identify(ctx) {
		return nil
	}
	models, _ := s.Models(ctx) // a failure lists none
	return models
}

// startAfter starts Ollama if that mends a failure, which it otherwise returns.
func (f *Finder) startAfter(ctx context.Context, failure error) error {
	if f.Start == nil || !IsStopped(failure) {
		return failure
	}
	return f.Start(ctx)
}

// use runs a request, and again on another server if the one in use has stopped or lost its model.
func (f *Finder) use(ctx context.Context, request func(*Server) error) (err error) {
	for range 2 {
		var s *Server
		if s, err = f.Found(ctx); err != nil {
			return err
		}
		if err = request(s); !remote.Is(err, engine.NotSetUp) {
			return err
		}
		f.found.CompareAndSwap(s, nil)
		f.setPrimed(false)
	}
	return err
}

// Reason implements [engine.Reasoner].
func (f *Finder) Reason(ctx context.Context, req engine.Request, write func(string)) (reply engine.Reply, err error) {
	err = f.use(ctx, func(s *Server) (err error) {
		f.setPrimed(true) // this request goes on from as far as priming got
		reply, err = s.Reason(ctx, req, write)
		return err
	})
	return reply, err
}

// Warm loads the model and keeps it loaded.
func (f *Finder) Warm(ctx context.Context) error {
	return f.use(ctx, func(s *Server) error {
		err := s.Warm(ctx)
		if err == nil {
			f.prime(ctx, s)
		}
		return err
	})
}

// prime has a server read the preamble, once, without waiting for it.
func (f *Finder) prime(ctx context.Context, s *Server) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.primed || f.Preamble.Instructions == "" {
		return
	}
	ctx, stop := context.WithCancel(ctx)
	f.primed, f.stopPriming = true, stop
	f.priming.Go(func() {
		defer stop()
		req := f.Preamble
		req.Messages = []engine.Message{{Role: engine.RoleUser, Text: "Hello."}}
		_, _ = s.Reason(ctx, req, func(string) { stop() }) // a real request meets any failure again
	})
}

// setPrimed also ends priming that is under way.
func (f *Finder) setPrimed(primed bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.primed = primed
	if f.stopPriming != nil {
		f.stopPriming()
	}
}

// Close ends the Finder's own work. The servers are the caller's to close.
func (f *Finder) Close() {
	f.setPrimed(true)
	f.priming.Wait()
}

// InEffect returns the model that requests name.
func (f *Finder) InEffect(ctx context.Context) (model, voice string, err error) {
	s, err := f.Found(ctx)
	if err != nil {
		return "", "", err
	}
	return s.InEffect(ctx)
}

// Traits describes that model.
func (f *Finder) Traits(ctx context.Context) (engine.Traits, error) {
	s, err := f.Found(ctx)
	if err != nil {
		return engine.Traits{}, err
	}
	return s.Traits(ctx)
}

// Models lists the models of every server that is there. With none, it says how to add one.
func (f *Finder) Models(ctx context.Context) ([]engine.Model, error) {
	models, err := f.Ollama.Models(ctx)
	if err != nil {
		if err = f.startAfter(ctx, err); err == nil {
			models, err = f.Ollama.Models(ctx)
		}
	}
	for _, other := range f.Others {
		for _, m := range other.listed(ctx) {
			m.Price = strings.TrimSpace(m.Price + " on " + other.Title)
			models = append(models, m)
		}
	}
	if len(models) > 0 {
		return models, nil
	}
	if err == nil {
		_, err = f.Ollama.Traits(ctx)
	}
	return nil, err
}
