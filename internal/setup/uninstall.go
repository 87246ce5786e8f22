package setup

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/voiceagent/voiceagent/internal/control"
	"github.com/voiceagent/voiceagent/internal/footprint"
	"github.com/voiceagent/voiceagent/internal/install"
	"github.com/voiceagent/voiceagent/internal/protocol"
	"github.com/voiceagent/voiceagent/internal/rendezvous"
)

const (
	timeToLeave = 10 * time.Second // for a host, once its browser has hung up
	maxListed   = 10               // of the files that are left
)

// Uninstall removes all that was installed, downloaded or cached. With purge it
// deletes the user's data too, if they confirm that; if they do not, nothing is removed.
func (g Guide) Uninstall(ctx context.Context, purge bool) error {
	if purge {
		if err := g.confirmPurge(ctx); err != nil {
			return err
		}
	}
	settings, _ := g.Home.Settings() // unreadable ones name no other workspace
	workspace, _ := g.Home.Workspace(settings)

	if err := g.unregister(ctx); err != nil {
		return err
	}
	if !g.dismiss(ctx) {
		return errors.Join(ctx.Err(), errors.New("VoiceAgent is still running in a browser or a terminal. Quit that, then run this again to remove the rest."))
	}
	doomed := footprint.Workings(g.Home)
	if purge {
		doomed = append(doomed, footprint.Data(g.Home)...)
	}
	if err := footprint.Remove(g.Home, doomed); err != nil {
		return fmt.Errorf("Some files could not be removed (%w). Run this again once nothing is using them.", err)
	}
	switch doubtful := footprint.Doubtful(g.Home); {
	case purge && len(doubtful) > 0:
		g.Console.Warn("Your data is deleted, except for any in %s. Each is damaged or another program's: delete it yourself if it is VoiceAgent's.", strings.Join(doubtful, ", "))
	case purge:
		g.Console.Say("Your data is deleted.")
	case len(doomed) > 0:
		g.Console.Say("Its downloads, caches and logs are removed.")
	}
	g.tellWhatIsLeft(workspace)
	return nil
}

func (g Guide) confirmPurge(ctx context.Context) error {
	if g.Yes {
		return nil
	}
	g.Console.Warn("This deletes your chats, notes, memories, tasks, settings and keys in %s for good.", g.Home)
	g.Console.Warn("`voiceagent export FILE` saves a copy of all but the keys.")
	if !g.Console.ConfirmLoss(ctx, "Delete them?") {
		return errors.New("Nothing was removed. To confirm without a terminal, add --yes.")
	}
	return nil
}

func (g Guide) unregister(ctx context.Context) error {
	_ = control.Broadcast(ctx, g.Home, protocol.SessionStop, protocol.None{}) // if any browser is running
	removal, err := install.Uninstall(ctx, string(g.Home))
	for _, r := range removal.Unregistered {
		g.Console.Say("Unregistered from %s.", r.Browser)
	}
	for _, r := range removal.Kept {
		g.Console.Say("%s now starts another copy of VoiceAgent, and was left alone.", r.Browser)
	}
	switch {
	case err != nil:
		return err
	case len(removal.Unregistered)+len(removal.Removed) == 0:
		g.Console.Say("VoiceAgent is not installed in %s.", g.Home)
		return nil
	case removal.InUse != "":
		g.Console.Say("Delete %s once the browser has quit.", removal.InUse)
	}
	g.Console.Say("VoiceAgent is uninstalled. Remove it from the browser's extensions page too.")
	return nil
}

// dismiss ends the hosts, which would write their files again, and reports whether nothing is left running.
func (g Guide) dismiss(ctx context.Context) bool {
	told := g.replaceHosts(ctx) // with none, now that it is unregistered
	for deadline := time.Now().Add(timeToLeave); control.Hosts(ctx, g.Home) > 0; sleep(ctx, 100*time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	if told {
		sleep(ctx, time.Second) // a host closes its socket before it has saved its chat
	}
	if _, err := os.Stat(g.Home.Path("run")); err != nil { // no `talk` has run, and asking would make the folder
		return ctx.Err() == nil
	}
	release, err := rendezvous.TakeMicrophone(string(g.Home))
	if err == nil {
		release()
	}
	return ctx.Err() == nil && !errors.Is(err, rendezvous.ErrMicrophoneBusy)
}

func (g Guide) tellWhatIsLeft(workspace string) {
	data := footprint.Data(g.Home)
	if len(data) > 0 {
		g.Console.Say("Your chats, notes, settings and keys are still in %s. `voiceagent uninstall --purge` deletes them.", g.Home)
	}
	if _, err := os.Stat(workspace); err == nil {
		g.Console.Say("Your workspace is left as it is: %s", workspace)
	}
	if _, err := os.Stat(g.Home.ModelsDir()); err == nil && g.Home.ModelsDir() != g.Home.Path("models") {
		g.Console.Say("The models in VOICEAGENT_MODELS are left, since others may use them: %s", g.Home.ModelsDir())
	}

	var others []string
	entries, _ := os.ReadDir(string(g.Home)) // it may be gone
	for _, entry := range entries {
		if path := filepath.Join(string(g.Home), entry.Name()); path != workspace && !slices.Contains(data, path) {
			others = append(others, entry.Name())
		}
	}
	if len(others) > maxListed {
		others = append(others[:maxListed], "…")
	}
	if len(others) > 0 {
		g.Console.Say("These are left in %s, since they may not be VoiceAgent's: %s", g.Home, strings.Join(others, ", "))
	}
}
