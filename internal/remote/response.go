package remote

import (
	"context"
	"encoding/json"
	"io"
	"mime"
	"net/http"
	"time"

	"github.com/voiceagent/voiceagent/engine"
)

// drainTime is how long a finished reply may take to end, if its connection is to be kept.
const drainTime = 250 * time.Millisecond

// A Response is a reply whose body is still to be read.
type Response struct {
	Header http.Header

	client      *Client
	ctx         context.Context
	abort       context.CancelFunc
	body        io.ReadCloser
	status      int
	multiplexed bool
	limit, read int64
	err         error
}

// Read reads the body. Its errors, [io.EOF] aside, are fit to return to the user.
func (r *Response) Read(p []byte) (int, error) {
	if err := r.Err(); err != nil {
		return 0, err
	}
	began := time.Now()
	n, err := r.body.Read(p)
	r.read += int64(n)
	switch {
	case r.read > r.limit:
		r.err = Errorf(engine.Refused, "%s sent a reply over the limit of %d MiB. Check its address and model in the settings.", r.client.Name(), r.limit>>20)
		return 0, r.err
	case err != nil && err != io.EOF:
		r.client.suspectConnections(r.ctx, began)
		r.err = r.client.Broken(err)
		return n, r.Err()
	}
	return n, err
}

// Err returns why reading has failed or must stop, if it has. A decoder that
// reads the body may put that in other words, or not notice yet.
func (r *Response) Err() error {
	if err := r.ctx.Err(); err != nil {
		return err
	}
	return r.err
}

// MediaType returns the body's type, in lower case, and its parameters.
func (r *Response) MediaType() (string, map[string]string) {
	kind, parameters, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	return kind, parameters
}

// Decode reads the body as JSON into v. A body that holds an error gives that error.
func (r *Response) Decode(v any) error {
	data, err := io.ReadAll(r)
	if err != nil {
		return err
	}
	return r.client.Unmarshal(data, v)
}

// Unmarshal decodes one JSON message from the service into v, unless it holds an error.
func (c *Client) Unmarshal(data []byte, v any) error {
	if rejection, found := parseRejection(data); found {
		return c.explain(rejection)
	}
	if err := json.Unmarshal(data, v); err != nil {
		return c.Unreadable(err)
	}
	return nil
}

// Drain reads past the end of a finished stream, so that its connection can be used again.
func (r *Response) Drain() {
	defer time.AfterFunc(drainTime, r.abort).Stop()
	_, _ = io.CopyN(io.Discard, r.body, r.limit) // at worst the connection is closed
}

// Close ends the request. If the body has not been read to its end, the service is told to stop.
func (r *Response) Close() error {
	r.abort()
	return r.body.Close()
}
