// Package setup takes a machine from nothing to a browser that is ready to
// talk, telling the person at the terminal what it does.
package setup

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/internal/assets"
	"github.com/voiceagent/voiceagent/internal/config"
	"github.com/voiceagent/voiceagent/internal/control"
	"github.com/voiceagent/voiceagent/internal/stages"
	"github.com/voiceagent/voiceagent/internal/terminal"
)

// A Guide walks one user through the steps.
type Guide struct {
	Home    config.Home
	Console terminal.Console
	Yes     bool // every question is answered yes
	Talk    bool // it is for `talk`, which makes no GPT-Live call
}

func (g Guide) confirm(ctx context.Context, question string) bool {
	return g.Yes || g.Console.Confirm(ctx, question)
}

// Fetch lists what the chosen engine still needs, asks once, and fetches what it can.
func (g Guide) Fetch(ctx context.Context) error {
	plan, err := stages.Load(g.Home)
	if err != nil {
		return err
	}
	if g.Talk {
		plan = plan.WithoutCalls()
	}
	if !plan.Live() && (plan.Engine != stages.OpenRouter || plan.Choice(config.Listen).Local || plan.Choice(config.Speak).Local) {
		damaged, err := plan.Store.Prune(ctx)
		if err != nil {
			return err
		}
		for _, title := range damaged {
			g.Console.Say("%s was damaged, and has been removed.", title)
		}
	}

	var automatic, manual []assets.Need
	var total int64
	for _, need := range plan.AllNeeds(ctx) {
		if need.Automatic || need.Sudo {
			automatic, total = append(automatic, need), total+need.Bytes
		} else {
			manual = append(manual, need)
		}
	}
	if len(automatic)+len(manual) == 0 {
		g.Console.Say("The %s engine has all that it needs.", plan.Engine)
		return nil
	}
	defer g.advise(manual)
	if len(automatic) == 0 {
		return nil
	}

	g.Console.Say("The %s engine still needs:", plan.Engine)
	width := 0
	for _, need := range automatic {
		width = max(width, len(need.Title))
	}
	for _, need := range automatic {
		g.Console.Say("  %-*s  %s", width, need.Title, describe(need))
	}
	if plan.Settings.Text("engine") == "" && plan.Engine != stages.OpenRouter && !plan.Settings.Bool("privacy.local_only") {
		g.Console.Say("With a ChatGPT plan you can do without these: run `voiceagent login chatgpt`.")
	}
	question := "Fetch these?"
	if total > 0 {
		question = fmt.Sprintf("Fetch these (about %s)?", stages.Size(total))
	}
	if !g.confirm(ctx, question) {
		command := "voiceagent setup --yes"
		if g.Talk {
			command += " --talk"
		}
		g.Console.Say("Nothing was fetched. To fetch them, run: %s", command)
		return ctx.Err()
	}
	return g.meet(ctx, plan, automatic...)
}

func describe(need assets.Need) string {
	if need.Command != "" {
		return need.Command
	}
	if need.Bytes == 0 {
		return ""
	}
	if stages.IsLanguageModel(need) { // the library's models and the installers change
		return "about " + stages.Size(need.Bytes)
	}
	return stages.Size(need.Bytes)
}

func (g Guide) advise(needs []assets.Need) {
	for _, need := range needs {
		g.Console.Say("%s is still needed. %s", need.Title, need.Advice)
		if need.Command != "" {
			g.Console.Say("  %s", need.Command)
		}
	}
}

// Pull fetches one local model.
func (g Guide) Pull(ctx context.Context, name string) error {
	plan, err := stages.Load(g.Home)
	if err != nil {
		return err
	}
	model, err := plan.Store.Lookup(name)
	if err != nil {
		return err
	}
	return g.meet(ctx, plan, plan.Store.Need(model))
}

// meet goes on after a failure, since the other needs may still be met.
func (g Guide) meet(ctx context.Context, plan stages.Plan, needs ...assets.Need) error {
	defer control.AnnounceSettings(ctx, g.Home)
	var failures []error
	for _, need := range needs {
		progress, finish := g.progress(need.Title)
		options := assets.MeetOptions{Progress: progress}
		if g.Console.Interactive() {
			options.Terminal = &assets.Terminal{In: g.Console.In, Out: g.Console.Err}
		}
		err := plan.Meet(ctx, need, options)
		finish()
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case stages.IsLanguageModel(need):
			failures = append(failures, g.tryModel(ctx, plan, err))
		case err != nil:
			failures = append(failures, err)
		default:
			g.Console.Say("%s is ready.", need.Title)
		}
	}
	return errors.Join(failures...)
}

// tryModel follows the fetching of a language model with a question. The product
// works without one, so failing counts only for a model that the user named.
func (g Guide) tryModel(ctx context.Context, plan stages.Plan, err error) error {
	if err == nil {
		err = g.askModel(ctx, plan)
	}
	if err == nil || ctx.Err() != nil {
		return ctx.Err()
	}
	err = fmt.Errorf("%w\nQuestions need a language model; commands, dictation and reading work without one.\n"+
		"Run `voiceagent setup` to try again, or add a key with `voiceagent login openrouter`.", err)
	if plan.Choice(config.Reason).Model != "" {
		return err
	}
	g.Console.Warn("%v", err)
	return nil
}

func (g Guide) askModel(ctx context.Context, plan stages.Plan) error {
	stage, err := plan.Choice(config.Reason).Open(nil)
	if err != nil {
		return err
	}
	defer stage.Close()
	const question = "What is the capital of France?"
	reply, err := stage.Reasoner().Reason(ctx, engine.Request{
		Instructions: "Answer in one short sentence.",
		Messages:     []engine.Message{{Role: engine.RoleUser, Text: question}},
	}, func(string) {})
	if err != nil {
		return err
	}
	model, _ := stage.InEffect(ctx)
	g.Console.Say("%s is ready. Asked %q, it answered %.80q.", model, question, reply.Message.Text)
	return nil
}

// progress draws a bar on a terminal, and prints a line for each quarter elsewhere.
func (g Guide) progress(title string) (update func(done, total int64), finish func()) {
	g.Console.Warn("Fetching %s…", title)
	if f, ok := g.Console.Err.(*os.File); !ok || !term.IsTerminal(int(f.Fd())) {
		var quarters int64
		return func(done, total int64) {
			if total > 0 && 4*done/total > quarters {
				quarters = 4 * done / total
				g.Console.Warn("  %d%% of %s", 25*quarters, stages.Size(total))
			}
		}, func() {}
	}
	// The bar fails only if the terminal cannot be written to.
	var bar *progressbar.ProgressBar
	update = func(done, total int64) {
		if total == 0 {
			return
		}
		if bar == nil {
			bar = progressbar.NewOptions64(total, progressbar.OptionSetWriter(g.Console.Err), progressbar.OptionShowBytes(true),
				progressbar.OptionShowCount(), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
		}
		bar.ChangeMax64(total) // Ollama learns a model's size a layer at a time
		_ = bar.Set64(min(done, total))
	}
	return update, func() {
		if bar != nil {
			_ = bar.Clear()
		}
	}
}
