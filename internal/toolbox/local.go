package toolbox

import (
	"context"
	"slices"
	"strings"

	"github.com/voiceagent/voiceagent/internal/config"
	"github.com/voiceagent/voiceagent/internal/dictation"
	"github.com/voiceagent/voiceagent/internal/instant"
	"github.com/voiceagent/voiceagent/internal/reading"
	"github.com/voiceagent/voiceagent/internal/rpc"
	"github.com/voiceagent/voiceagent/internal/tablink"
	"github.com/voiceagent/voiceagent/tools"
	"github.com/voiceagent/voiceagent/tools/documents"
	"github.com/voiceagent/voiceagent/tools/tabs"
	"github.com/voiceagent/voiceagent/tools/workspace"
)

// Local runs every tool of the product in this process.
type Local struct {
	home     config.Home
	hands    *tabs.Hands
	registry *tools.Registry
}

// NewLocal returns the tools for the browser at the other end of conn. With
// nil, only those that need no browser succeed.
func NewLocal(home config.Home, conn *rpc.Conn, approver tools.Approver) *Local {
	var browser tablink.Browser
	if conn != nil {
		browser = tablink.New(conn)
	}
	hands := tabs.New(browser)
	hands.Withhold(string(home))
	l := &Local{home: home, hands: hands}
	all := slices.Concat(
		hands.Tools(), documents.Tools(browser, hands, home.Path("cache")), workspace.Tools(l.locateWorkspace, browser, hands),
		instant.Tools(conn, hands), dictation.Tools(conn, hands), reading.Tools(conn, hands),
	)
	l.registry = tools.NewRegistry(approver, all...)
	return l
}

// List describes every tool.
func List() []tools.Info { return NewLocal("", nil, nil).registry.List() }

// Begin implements [Runner].
func (l *Local) Begin(ctx context.Context, task string) { l.hands.Begin(ctx, task) }

// Run implements [Runner]. It runs nothing unless it can read the user's rules for sites.
func (l *Local) Run(ctx context.Context, call tools.Call) (tools.Result, error) {
	if err := l.LoadRules(); err != nil {
		return tools.Result{}, err
	}
	return l.registry.Run(ctx, call)
}

// LoadRules takes up the rules for sites in the settings.
func (l *Local) LoadRules() error {
	settings, err := l.home.Settings()
	if err != nil {
		return err
	}
	list := func(key string) []string { return strings.Fields(strings.ReplaceAll(settings.Text(key), ",", " ")) }
	l.registry.SetSites(tools.Sites{
		Blocked: list("sites.blocked"), ReadOnly: list("sites.read_only"), Trusted: list("sites.trusted"), OwnClick: list("sites.own_click"),
	})
	return nil
}
