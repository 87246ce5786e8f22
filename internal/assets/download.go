package assets

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"
)

const (
	defaultEndpoint = "https://huggingface.co"

	// maxTries is how often in a row a download may fail without gaining a byte.
	maxTries = 3
)

var (
	stallTimeout = 30 * time.Second
	retryDelay   = time.Second
)

// A transientError is a failure that another try may not meet.
type transientError struct{ error }

func (e transientError) Unwrap() error { return e.error }

// download completes the file at path, resuming whatever is there, and checks it.
func (s Store) download(ctx context.Context, f file, path string, report func(int64)) error {
	base, err := url.Parse(cmp.Or(s.Endpoint, defaultEndpoint))
	if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" {
		return errors.New("HF_ENDPOINT is not an http or https address. Correct it or unset it.")
	}
	from := base.JoinPath(f.repo.name, "resolve", f.repo.revision, f.path)

	resumed := fileSize(path) > 0
	for {
		if err := complete(ctx, from, path, f.size, report); err != nil {
			return err
		}
		if err := checkDigest(path, f.digest); !errors.Is(err, errChecksum) {
			return err
		}
		if err := os.Remove(path); err != nil {
			return err
		}
		if !resumed {
			return fmt.Errorf("What %s sent for %s does not match its checksum, so it was discarded. Check your proxy or HF_ENDPOINT, then try again.", from.Host, f.path)
		}
		resumed = false // the fault may lie in the part from before
	}
}

// complete retries until the file at path is size bytes long.
func complete(ctx context.Context, from *url.URL, path string, size int64, report func(int64)) error {
	for tries, best := 1, fileSize(path); fileSize(path) < size; tries++ {
		err := fetchRest(ctx, from, path, size, report)
		if fileSize(path) > best {
			tries, best = 0, fileSize(path)
		}
		if !errors.As(err, new(transientError)) || tries == maxTries {
			return err
		}
		select {
		case <-time.After(retryDelay):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

// fetchRest makes one request for what the file at path still lacks.
func fetchRest(ctx context.Context, from *url.URL, path string, size int64, report func(int64)) error {
	have := fileSize(path)
	report(have)

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stall := time.AfterFunc(stallTimeout, cancel)
	defer stall.Stop()
	broken := func(err error) error {
		// The address may hold a password, and a redirect a signature.
		if withAddress, ok := errors.AsType[*url.Error](err); ok {
			err = withAddress.Err
		}
		if !stall.Stop() {
			err = fmt.Errorf("nothing came for %v", stallTimeout)
		}
		return transientError{fmt.Errorf("Cannot download from %s (%w). Check the network, then try again: the download resumes where it stopped.", from.Host, err)}
	}

	req, err := http.NewRequestWithContext(ctx, http.MethodGet, from.String(), nil)
	if err != nil {
		return err
	}
	req.Close = true // nothing else will use the connection
	if have > 0 {
		req.Header.Set("Range", fmt.Sprintf("bytes=%d-", have))
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return broken(err)
	}
	defer resp.Body.Close()

	flags := os.O_WRONLY | os.O_CREATE | os.O_APPEND
	switch code := resp.StatusCode; {
	case code == http.StatusOK: // a server may ignore the range
		flags, have = os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0
	case code == http.StatusPartialContent && strings.HasPrefix(resp.Header.Get("Content-Range"), fmt.Sprintf("bytes %d-", have)):
	case code == http.StatusTooManyRequests || code >= 500:
		return transientError{fmt.Errorf("%s is not serving downloads just now (HTTP %d). Try again later.", from.Host, code)}
	default:
		return fmt.Errorf("%s would not send %s (HTTP %d). Check HF_ENDPOINT, or take the model from a folder.", from.Host, from.Path, code)
	}
	out, err := os.OpenFile(path, flags, 0o644)
	if err != nil {
		return err
	}
	defer out.Close()

	buf := make([]byte, 256<<10)
	for have < size {
		stall.Reset(stallTimeout)
		n, readErr := resp.Body.Read(buf[:min(int64(len(buf)), size-have)])
		if _, err := out.Write(buf[:n]); err != nil {
			return err
		}
		have += int64(n)
		report(have)
		if errors.Is(readErr, io.EOF) {
			readErr = errors.New("the file ended early")
		}
		if readErr != nil && have < size {
			return broken(readErr)
		}
	}
	return out.Sync()
}
