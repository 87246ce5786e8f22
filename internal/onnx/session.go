package onnx

import (
	"context"
	"errors"
	"runtime"
	"unsafe"
)

// maxThreads is where models this small stop gaining from more threads.
const maxThreads = 4

// threads is how many threads share a run, the caller's included.
//
// They keep normal priority. Audio goroutines sleep most of the time, so the
// system runs them ahead of a busy thread anyway, whereas a lower priority
// would put speech behind a language model that fills every core.
func threads() int {
	cores := runtime.GOMAXPROCS(0)
	if cores > 2 {
		cores-- // one is left for the browser
	}
	return min(cores, maxThreads)
}

// A Session is a loaded model. Runs may overlap each other, but not Close.
type Session struct {
	runtime *Runtime
	session handle
}

// Load reads the model at path. It cannot be cancelled; see [Lazy].
func (r *Runtime) Load(path string) (*Session, error) {
	name, err := nativePath(path)
	if err != nil {
		return nil, err
	}
	var options handle
	if err := r.check(r.api.createSessionOptions(&options)); err != nil {
		return nil, err
	}
	defer r.api.releaseSessionOptions(options)
	if err := errors.Join(
		r.check(r.api.setIntraOpNumThreads(options, int32(threads()))),
		// A spinning thread takes the core that audio or a language model needs,
		// and on a busy machine it slows the run itself.
		r.check(r.api.addSessionConfigEntry(options, "session.intra_op.allow_spinning", "0")),
		// Every utterance has its own length. An arena would keep the longest
		// one's memory for good, and a pattern would be cached for each.
		r.check(r.api.disableCPUMemArena(options)),
		r.check(r.api.disableMemPattern(options)),
	); err != nil {
		return nil, err
	}
	defer trimHeap() // loading frees more than it keeps
	s := &Session{runtime: r}
	if err := r.check(r.api.createSession(r.env, name, options, &s.session)); err != nil {
		return nil, err
	}
	return s, nil
}

// Run computes the named outputs, which the caller must close. If ctx ends
// first, it returns the context's error.
func (s *Session) Run(ctx context.Context, inputs Tensors, outputs ...string) (Tensors, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if s.session == 0 {
		return nil, ErrClosed
	}
	var (
		inNames, outNames []*byte
		in                []handle
	)
	for name, t := range inputs {
		inNames, in = append(inNames, cString(name)), append(in, t.value)
	}
	for _, name := range outputs {
		outNames = append(outNames, cString(name))
	}
	out := make([]handle, len(outputs))

	r := s.runtime
	options, release, err := r.runOptions(ctx)
	if err != nil {
		return nil, err
	}
	defer release()
	if err := r.check(r.api.run(s.session, options,
		unsafe.SliceData(inNames), unsafe.SliceData(in), uintptr(len(in)),
		unsafe.SliceData(outNames), uintptr(len(out)), unsafe.SliceData(out),
	)); err != nil {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		return nil, err
	}
	results := make(Tensors, len(out))
	for i, value := range out {
		results.Set(outputs[i], &Tensor{r, value})
	}
	return results, nil
}

// runOptions returns options that end their run when ctx does.
func (r *Runtime) runOptions(ctx context.Context) (options handle, release func(), err error) {
	if err := r.check(r.api.createRunOptions(&options)); err != nil {
		return 0, nil, err
	}
	terminated := make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		defer close(terminated)
		_ = r.check(r.api.terminate(options)) // it only sets a flag
	})
	return options, func() {
		if !stop() {
			<-terminated
		}
		r.api.releaseRunOptions(options)
	}, nil
}

// Close frees the model and ends its threads. It does nothing to a nil or
// closed session.
func (s *Session) Close() {
	if s != nil && s.session != 0 {
		s.runtime.api.releaseSession(s.session)
		s.session = 0
		trimHeap()
	}
}
