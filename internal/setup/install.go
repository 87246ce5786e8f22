package setup

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/voiceagent/voiceagent/internal/assets"
	"github.com/voiceagent/voiceagent/internal/browsers"
	"github.com/voiceagent/voiceagent/internal/config"
	"github.com/voiceagent/voiceagent/internal/control"
	"github.com/voiceagent/voiceagent/internal/install"
	"github.com/voiceagent/voiceagent/internal/protocol"
	"github.com/voiceagent/voiceagent/internal/stages"
)

// Install installs or upgrades the program and the extension for some browsers.
func (g Guide) Install(ctx context.Context, targets []browsers.Browser) (report install.Report, err error) {
	plan, err := stages.Load(g.Home)
	if err != nil {
		return report, err
	}
	library, _ := assets.RuntimeBesideProgram()
	report, err = install.Install(ctx, string(g.Home), install.Options{Browsers: targets, Env: hostEnvironment(plan), Runtime: library})
	if err != nil {
		return report, err
	}

	g.Console.Say("The extension is in %s", report.Extension)
	for _, r := range report.Registered {
		g.Console.Say("Registered with %s (%s).", r.Browser, r.Location)
		if r.TakenFrom != "" {
			g.Console.Say("  It used to start the VoiceAgent in %s.", r.TakenFrom)
		}
	}
	for _, skipped := range report.Skipped {
		g.Console.Warn("%v", skipped)
	}
	g.offerKeys(ctx, plan)

	if report.Changed && g.replaceHosts(ctx) {
		sleep(ctx, time.Second) // for the old host to go
		if g.connected(ctx, 0, afterReload) {
			g.Console.Say("The running browser has taken up the new version.")
		} else {
			g.Console.Say("The running browser did not reload the extension, as happens with Developer mode off. Quit it and run `voiceagent`.")
		}
	}
	return report, ctx.Err()
}

// replaceHosts has each running browser hang up and start the installed host. It reports whether there was one.
func (g Guide) replaceHosts(ctx context.Context) bool {
	if control.Hosts(ctx, g.Home) == 0 {
		return false
	}
	_ = control.Broadcast(ctx, g.Home, protocol.Upgraded, protocol.None{}) // a host may end before it answers
	return true
}

// hostEnvironment is what a browser started from the desktop would lack. It holds no secret.
func hostEnvironment(plan stages.Plan) map[string]string {
	env := map[string]string{}
	for _, name := range []string{
		"OPENROUTER_BASE_URL", "CHATGPT_AUTH_URL", "CHATGPT_BASE_URL", "DUCKDUCKGO_BASE_URL", "WIKIPEDIA_BASE_URL",
		"OLLAMA_HOST", "OLLAMA_MODELS", "HF_ENDPOINT", "SSL_CERT_FILE", "SSL_CERT_DIR",
	} {
		if value := os.Getenv(name); value != "" && !strings.Contains(value, "@") { // which would be a password
			env[name] = value
		}
	}
	if os.Getenv("VOICEAGENT_MODELS") != "" {
		env["VOICEAGENT_MODELS"] = plan.Store.Dir
	}

	// The folders of the programs that the host runs, by absolute path.
	var dirs []string
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		if filepath.IsAbs(dir) && !slices.Contains(dirs, dir) && holdsAny(dir, "espeak-ng", "ollama", "micromamba", "brew", "winget", "python3", "python", "pip3", "sh", "cmd") {
			dirs = append(dirs, dir)
		}
	}
	if len(dirs) > 0 {
		env["PATH"] = strings.Join(dirs, string(filepath.ListSeparator))
	}
	return env
}

func holdsAny(dir string, programs ...string) bool {
	return slices.ContainsFunc(programs, func(name string) bool {
		_, err := exec.LookPath(filepath.Join(dir, name))
		return err == nil
	})
}

// offerKeys offers to save the keys in the environment that a browser's host would need.
func (g Guide) offerKeys(ctx context.Context, plan stages.Plan) {
	ids := []string{stages.OpenRouter}
	for _, stage := range config.Stages {
		if id := plan.Choice(stage).Provider; !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	for _, id := range ids {
		account, err := plan.Account(id, "")
		if err != nil || account.Env == "" || account.Env == account.Saved {
			continue
		}
		name := account.Provider.KeyEnv
		g.Console.Say("%s is set (%s), but a browser started from the desktop cannot see it.", name, account.Env)
		if !g.confirm(ctx, "Save this key for the browser?") {
			g.Console.Say("The key was not saved. To save it, run: voiceagent install --yes")
		} else if _, err := account.Save(ctx, account.Env); err != nil {
			g.Console.Warn("The key in %s was not saved. %v", name, err)
		} else {
			g.Console.Say("The key is saved.")
			control.AnnounceSettings(ctx, g.Home)
		}
	}
}
