// Package tablink lets the tab tools reach a browser through its extension.
package tablink

import (
	"context"
	"errors"

	"github.com/voiceagent/voiceagent/internal/protocol"
	"github.com/voiceagent/voiceagent/internal/rpc"
	"github.com/voiceagent/voiceagent/tools/tabs"
)

var errGone = errors.New("The link to the browser has closed. Open the browser again, and check the page before repeating a step.")

// New returns the browser whose extension is at the other end of conn.
func New(conn *rpc.Conn) tabs.Browser { return link{conn} }

type link struct {
	conn *rpc.Conn
}

func (l link) Tab(ctx context.Context, id int) (int, error) {
	found, err := call(ctx, l, protocol.PageTab, protocol.PageIn{Tab: id})
	return found.Tab, err
}

func (l link) Snapshot(ctx context.Context, tab int) (tabs.Page, error) {
	return call(ctx, l, protocol.PageSnapshot, protocol.PageIn{Tab: tab})
}

func (l link) Navigate(ctx context.Context, tab int, address string) (tabs.Page, error) {
	return call(ctx, l, protocol.PageNavigate, protocol.PageVisit{Tab: tab, URL: address})
}

func (l link) Inspect(ctx context.Context, tab int, ref string) (tabs.Inspection, error) {
	return call(ctx, l, protocol.PageInspect, protocol.PageRef{Tab: tab, Ref: ref})
}

func (l link) Click(ctx context.Context, target tabs.Target) (tabs.Outcome, error) {
	return call(ctx, l, protocol.PageClick, target)
}

func call[P, R any](ctx context.Context, l link, method rpc.Method[P, R], params P) (R, error) {
	result, err := method.Call(ctx, l.conn, params)
	if errors.Is(err, rpc.ErrClosed) {
		err = errGone
	}
	return result, err
}
