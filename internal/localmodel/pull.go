package localmodel

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/voiceagent/voiceagent/internal/remote"
)

const (
	maxReplySize  = 16 << 20
	maxStreamSize = 1 << 30 // hours of reports of progress

	// pullStallTime outlasts Ollama's own tries at a broken download.
	pullStallTime = 2 * time.Minute
)

var errPullStalled = errors.New("Ollama got nothing from its library for two minutes. Check the network, then try again.")

// Progress is told how many bytes of a download are done.
type Progress func(done, total int64)

// throttled passes on at most ten reports a second, and the last.
func (p Progress) throttled() Progress {
	var reported time.Time
	return func(done, total int64) {
		if p != nil && (done == total || time.Since(reported) >= 100*time.Millisecond) {
			reported = time.Now()
			p(done, total)
		}
	}
}

// Pull adds a model under its name. One of the form owner/name is taken from
// Hugging Face if it is there, and any other from Ollama's library. progress may be nil.
func (o Ollama) Pull(ctx context.Context, name string, progress Progress) error {
	if err := o.Start(ctx); err != nil {
		return err
	}
	if o.Client == nil {
		o.Client = &http.Client{Transport: remote.NewTransport()}
	}
	defer o.Client.CloseIdleConnections()

	repo, err := o.lookUp(ctx, name)
	switch {
	case err == nil:
		err = o.createFrom(ctx, repo, progress.throttled())
	case errors.Is(err, errNotOnHub):
		err = o.pullFromLibrary(ctx, name, progress.throttled())
	}
	if err == nil || ctx.Err() != nil {
		return ctx.Err()
	}
	if rejection := remote.Rejected(err); rejection != nil {
		err = fmt.Errorf("Ollama said “%s”. Check the name, the network and the disk, then try again.", rejection.Detail)
	}
	return fmt.Errorf("%s could not be added. %w", name, err)
}

// Size returns how much [Ollama.Pull] would download, or zero if that is not known.
func (o Ollama) Size(ctx context.Context, name string) int64 {
	repo, _ := o.lookUp(ctx, name) // a failure has no files, and Pull reports it
	return repo.size()
}

// A status is one line of Ollama's report on a long job.
type status struct {
	Status, Digest   string
	Total, Completed int64
}

func (o Ollama) pullFromLibrary(ctx context.Context, name string, progress Progress) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stall := time.AfterFunc(pullStallTime, func() { cancel(errPullStalled) })
	defer stall.Stop()

	var last status
	layers := map[string]status{}
	err := o.job(ctx, "api/pull", map[string]any{"model": name}, func(s status) {
		if !strings.HasPrefix(s.Status, "pulling") { // checking a large file takes minutes
			stall.Stop()
		} else if s != last {
			stall.Reset(pullStallTime)
		}
		last = s
		if s.Total == 0 {
			return
		}
		layers[s.Digest] = s
		var done, total int64
		for _, layer := range layers {
			done, total = done+layer.Completed, total+layer.Total
		}
		progress(done, total)
	})
	if err != nil {
		return cmp.Or(context.Cause(ctx), err)
	}
	return nil
}

func (o Ollama) api() (*remote.Client, error) {
	return remote.New(remote.Service{Name: "Ollama", URL: o.URL}, o.Client)
}

// job runs a request that reports as it goes, and ends with the word success.
func (o Ollama) job(ctx context.Context, path string, request any, follow func(status)) error {
	api, err := o.api()
	if err != nil {
		return err
	}
	resp, err := api.PostJSON(ctx, path, request, maxStreamSize)
	if err != nil {
		return err
	}
	defer resp.Close()
	lines := bufio.NewScanner(resp)
	for lines.Scan() {
		var s status
		if err := api.Unmarshal(lines.Bytes(), &s); err != nil || s.Status == "success" {
			return err
		}
		follow(s)
	}
	return cmp.Or(resp.Err(), api.Broken(errors.Join(io.ErrUnexpectedEOF, lines.Err())))
}
