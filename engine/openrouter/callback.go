package openrouter

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	_ "embed"
	"errors"
	"html"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/voiceagent/voiceagent/engine"
)

// A template engine would keep the linker from dropping unused methods, all
// through the program, for the sake of two strings.
//
//go:embed callback.html
var callbackPage string

// A callback is the loopback page that the browser comes back to. Its path is a
// nonce, so no other page can hand it a code.
type callback struct {
	address string
	path    string
	visits  chan visit
	server  *http.Server
	stop    context.CancelFunc
	ended   <-chan struct{}
	served  chan struct{}
}

type visit struct {
	code    string
	outcome chan error
}

func listenForCallback(ctx context.Context) (*callback, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, &engine.Error{Kind: engine.NotSetUp, Cause: err, Message: "No port on this machine is free for OpenRouter's sign-in. Paste a key on the options page instead."}
	}
	ctx, stop := context.WithCancel(ctx)
	c := &callback{path: "/" + rand.Text(), visits: make(chan visit), stop: stop, ended: ctx.Done(), served: make(chan struct{})}
	c.address = "http://" + listener.Addr().String() + c.path
	c.server = &http.Server{Handler: c, ReadHeaderTimeout: 10 * time.Second, MaxHeaderBytes: 64 << 10}
	go func() {
		defer close(c.served)
		_ = c.server.Serve(listener) // ends when closed
	}()
	return c, nil
}

func (c *callback) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodGet || subtle.ConstantTimeCompare([]byte(r.URL.Path), []byte(c.path)) != 1 {
		http.NotFound(w, r)
		return
	}
	v := visit{code: r.URL.Query().Get("code"), outcome: make(chan error, 1)}
	err := context.Canceled
	select {
	case c.visits <- v:
		err = <-v.outcome
	case <-c.ended:
	}

	status, title, text := http.StatusOK, "Connected to OpenRouter", "You can close this tab and go back to VoiceAgent."
	if err != nil {
		status, title, text = http.StatusBadRequest, "Not connected", "This sign-in is over. Start it again from VoiceAgent."
	}
	if failure, ok := errors.AsType[*engine.Error](err); ok {
		text = failure.Message
	}
	header := w.Header()
	header.Set("Content-Type", "text/html; charset=utf-8")
	header.Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'")
	header.Set("Cache-Control", "no-store")
	header.Set("Referrer-Policy", "no-referrer")
	w.WriteHeader(status)
	page := strings.NewReplacer("{title}", title, "{text}", html.EscapeString(text))
	_, _ = page.WriteString(w, callbackPage) // the tab may have been closed
}

// close gives the page a moment to reach the browser.
func (c *callback) close() {
	c.stop()
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	if c.server.Shutdown(ctx) != nil {
		_ = c.server.Close()
	}
	<-c.served
}
