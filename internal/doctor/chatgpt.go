package doctor

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/voiceagent/voiceagent/internal/chatgptauth"
	"github.com/voiceagent/voiceagent/internal/config"
	"github.com/voiceagent/voiceagent/internal/stages"
)

// checkChatGPT tries each step that the account takes part in, but for those
// that sessions use, which [Run] times. What the settings do not use can only earn a warning.
func checkChatGPT(ctx context.Context, plan stages.Plan, report func(Check)) {
	used := plan.UsesChatGPT()
	if !used && !plan.Login.Stored {
		return
	}
	if plan.Settings.Bool("privacy.local_only") {
		report(Check{Name: "account", Status: OK, Detail: "ChatGPT was not contacted, because everything is locked to this machine."})
		return
	}
	passes := func(c Check) bool {
		failed := c.Status == Fail
		if !used {
			c = softened(c)
		}
		report(c)
		return !failed
	}
	if !passes(checkAccount(plan)) || !passes(checkRefresh(ctx, plan)) {
		return
	}
	through := plan.ThroughChatGPT()
	passes(checkCatalog(ctx, through))
	if plan.Choice(config.Reason).Provider != stages.ChatGPT {
		answer := timeStage(ctx, through, config.Reason, askQuestion)
		answer.Name = "responses"
		passes(answer)
	}
	if !plan.Live() && plan.Settings.Bool("chatgpt.live") { // it tells whether the engine would work, if chosen
		report(softened(checkCall(ctx, plan)))
	}
}

func softened(c Check) Check {
	if c.Status == Fail {
		c.Status = Warn
	}
	return c
}

func checkAccount(plan stages.Plan) Check {
	login := plan.Login
	if login.Problem != nil {
		return Check{Name: "account", Status: Fail, Detail: login.Problem.Error()}
	}
	how := "a code"
	if login.Pasted {
		how = "pasted tokens"
	}
	check := Check{Name: "account", Status: OK, Detail: fmt.Sprintf("ChatGPT is signed in with %s%s.", how, chatgptauth.Status{Plan: login.Plan}.Who())}
	if caveat := login.Caveat(plan.Live()); caveat != "" {
		check.Status, check.Detail = Warn, check.Detail+" "+caveat
	}
	return check
}

func checkRefresh(ctx context.Context, plan stages.Plan) Check {
	switch {
	case !plan.Login.Renews:
		return Check{Name: "refresh", Status: OK, Detail: "not tried: there is no refresh token"}
	case plan.Login.Pasted:
		return Check{Name: "refresh", Status: OK, Detail: "not tried before it is needed, as it would sign Codex out"}
	}
	client := plan.ChatGPT.Open()
	defer client.Close()
	start := time.Now()
	if err := client.Refresh(ctx); err != nil {
		return Check{Name: "refresh", Status: Fail, Detail: err.Error()}
	}
	return Check{Name: "refresh", Status: OK, Millis: since(start), Detail: "ChatGPT renewed the sign-in"}
}

// checkCatalog only warns, since answers do not depend on the catalog.
func checkCatalog(ctx context.Context, plan stages.Plan) Check {
	start := time.Now()
	catalog, err := plan.Catalog(ctx, config.Reason, nil)
	if err != nil {
		return Check{Name: "catalog", Status: Warn, Detail: err.Error()}
	}
	var offered []string
	for _, m := range catalog.Models {
		offered = append(offered, m.ID)
	}
	check := Check{Name: "catalog", Status: OK, Millis: since(start), Detail: "ChatGPT offers " + strings.Join(offered, ", ")}
	if !slices.Contains(offered, catalog.Model) {
		check.Status, check.Detail = Warn, fmt.Sprintf("ChatGPT does not list %s among its %d models. `voiceagent models` shows them.", catalog.Model, len(offered))
	}
	return check
}

func since(start time.Time) int64 { return max(1, time.Since(start).Milliseconds()) }
