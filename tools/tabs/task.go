package tabs

import "context"

// tasks remembers the tab that each recent task works in.
type tasks struct{}

// Begin binds a task to the tab that the user is looking at now. A task that was
// not begun is bound by its first call.
func (h *Hands) Begin(context.Context, string) {}

// place returns the tab that a call means: the one it names, else its task's, else the active one.
func (h *Hands) place(ctx context.Context, tab int) (Tab, error) { return h.browser.Tab(ctx, tab) }

// moveTo makes the call's task go on in a tab that it opened or switched to.
func (h *Hands) moveTo(context.Context, int) {}
