// Package onnx runs models on ONNX Runtime, which it loads at run time, so
// that the program builds without cgo.
//
// It guarantees that
//
//   - the library's telemetry is off before the library starts;
//   - a session uses no processor time between runs;
//   - a run ends at the next operator once its context is done;
//   - a run does not count against GOMAXPROCS, so goroutines keep running;
//   - a closed session's memory returns to the system.
//
// A library, once loaded, stays for the life of the process.
package onnx

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"
)

// A Runtime is a loaded copy of the library. It is safe for concurrent use.
type Runtime struct {
	api *api

	start     func() error // creates the two below, once
	env       handle
	allocator handle
}

// libraries remembers each attempt to load a file, so that asking again is
// cheap whether or not it worked.
var libraries struct {
	sync.Mutex
	tried map[fileVersion]func() (*Runtime, error)
}

type fileVersion struct {
	path     string
	size     int64
	modified time.Time
}

// Check reports why the file at path is not a usable ONNX Runtime, or nil if
// it is one. It is cheap after the first call for a file.
func Check(path string) error {
	_, err := library(path)
	return err
}

// Open starts the library at path. Every call for one file gives the same Runtime.
func Open(path string) (*Runtime, error) {
	r, err := library(path)
	if err != nil {
		return nil, err
	}
	if err := r.start(); err != nil {
		return nil, err
	}
	return r, nil
}

func library(path string) (*Runtime, error) {
	if path == "" {
		return nil, errors.New("no library was found")
	}
	// Given a bare name, the system's loader would search for another file.
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	key := fileVersion{path, info.Size(), info.ModTime()}

	libraries.Lock()
	defer libraries.Unlock()
	if libraries.tried == nil {
		libraries.tried = make(map[fileVersion]func() (*Runtime, error))
	}
	if libraries.tried[key] == nil {
		libraries.tried[key] = sync.OnceValues(func() (*Runtime, error) { return load(path) })
	}
	return libraries.tried[key]()
}

func load(path string) (*Runtime, error) {
	// The library reads this as it starts. os.Setenv reaches the C environment.
	if err := os.Setenv("ORT_DISABLE_TELEMETRY", "1"); err != nil {
		return nil, err
	}
	lib, err := openLibrary(path)
	if err != nil {
		return nil, fmt.Errorf("cannot load %s: %w", path, err)
	}
	table, err := bind(lib)
	if err != nil {
		closeLibrary(lib)
		return nil, fmt.Errorf("%s %w", path, err)
	}
	r := &Runtime{api: table}
	r.start = sync.OnceValue(r.createEnv)
	return r, nil
}

func (r *Runtime) createEnv() error {
	tuneHeap()
	// Failures come back as errors, so the library has nothing to print.
	if err := r.check(r.api.createEnv(logFatalOnly, "voiceagent", &r.env)); err != nil {
		return err
	}
	if err := r.check(r.api.disableTelemetryEvents(r.env)); err != nil {
		return err
	}
	return r.check(r.api.getDefaultAllocator(&r.allocator))
}

// check turns a status into an error and frees it.
func (r *Runtime) check(s status) error {
	if s == 0 {
		return nil
	}
	defer r.api.releaseStatus(s)
	return errors.New(r.api.getErrorMessage(s))
}
