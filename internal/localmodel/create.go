package localmodel

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
)

// temperature stands in for Ollama's 0.8, at which a small model wanders from the page.
const temperature = 0.2

// createFrom passes a repository's files from the hub to Ollama, which checks
// each against its SHA-256 and makes a model of them. None is kept here.
func (o Ollama) createFrom(ctx context.Context, repo repository, progress Progress) error {
	if err := o.Holds(repo.size()); err != nil {
		return err
	}
	var done int64
	count := counter(func(n int) {
		done += int64(n)
		progress(done, repo.size())
	})
	digests := map[string]string{}
	for _, f := range repo.files {
		digest, send := "sha256:"+f.LFS.OID, func(ctx context.Context, w io.Writer) error { return o.download(ctx, repo, f, w) }
		if f.LFS.OID != "" && !sha256Hex.MatchString(f.LFS.OID) {
			return fmt.Errorf("Hugging Face's checksum for %s is not a SHA-256. Check HF_ENDPOINT.", f.Path)
		}
		if f.LFS.OID == "" {
			if f.Size > maxSmallFile {
				return fmt.Errorf("Hugging Face gives no checksum for %s, and the limit for such a file is %d MiB.", f.Path, maxSmallFile>>20)
			}
			var content bytes.Buffer
			if err := send(ctx, &content); err != nil {
				return err
			}
			digest = fmt.Sprintf("sha256:%x", sha256.Sum256(content.Bytes()))
			send = func(_ context.Context, w io.Writer) error {
				_, err := content.WriteTo(w)
				return err
			}
		}
		if digests[f.Path] = digest; o.hasBlob(ctx, digest) {
			count(int(f.Size))
		} else if err := o.putBlob(ctx, digest, func(ctx context.Context, w io.Writer) error { return send(ctx, io.MultiWriter(w, count)) }); err != nil {
			return err
		}
	}
	request := map[string]any{"model": repo.model, "files": digests, "parameters": map[string]any{"temperature": temperature}}
	if err := o.job(ctx, "api/create", request, func(status) {}); err != nil {
		return err
	}
	return o.mendTemplate(ctx, repo.model)
}

// hasBlob reports whether an earlier try got a file across.
func (o Ollama) hasBlob(ctx context.Context, digest string) bool {
	code, _, _ := o.send(ctx, http.MethodHead, "api/blobs/"+digest, nil) // sending the file meets the same failure
	return code == http.StatusOK
}

// putBlob sends Ollama what write writes. write runs on the caller's goroutine.
func (o Ollama) putBlob(ctx context.Context, digest string, write func(context.Context, io.Writer) error) error {
	writing, stop := context.WithCancel(ctx)
	defer stop()
	r, w := io.Pipe()
	outcome := make(chan error, 1)
	go func() {
		code, said, err := o.send(ctx, http.MethodPost, "api/blobs/"+digest, r)
		if err == nil && code/100 != 2 {
			err = fmt.Errorf("HTTP %d: %s", code, lastLine(said))
		}
		stop()
		r.CloseWithError(err)
		outcome <- err
	}()
	writeErr := write(writing, w)
	ollamaEndedIt := writing.Err() != nil
	w.CloseWithError(writeErr)
	err := <-outcome
	if writeErr != nil && !ollamaEndedIt {
		return writeErr
	}
	if err != nil {
		return fmt.Errorf("Ollama did not take a file (%w). Check the disk and HF_ENDPOINT, then try again.", err)
	}
	return nil
}

// send makes a request that [remote.Client] has no method for.
func (o Ollama) send(ctx context.Context, method, path string, body io.Reader) (code int, reply []byte, err error) {
	req, err := http.NewRequestWithContext(ctx, method, o.URL+"/"+path, body)
	if err != nil {
		return 0, nil, err
	}
	resp, err := o.Client.Do(req)
	if err != nil {
		return 0, nil, err
	}
	defer resp.Body.Close()
	reply, err = io.ReadAll(io.LimitReader(resp.Body, maxReplySize))
	return resp.StatusCode, reply, err
}
