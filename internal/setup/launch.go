package setup

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/voiceagent/voiceagent/extension"
	"github.com/voiceagent/voiceagent/internal/browsers"
	"github.com/voiceagent/voiceagent/internal/control"
	"github.com/voiceagent/voiceagent/internal/install"
	"github.com/voiceagent/voiceagent/internal/protocol"
)

// How long the extension is given to connect.
const (
	afterFlag   = 30 * time.Second // the browser was told to load it
	afterStart  = 4 * time.Second  // it may have been loaded by hand before
	afterReload = 10 * time.Second
	byHand      = 10 * time.Minute
)

// Launch opens a browser on the first-run page, once the extension in it has connected.
func (g Guide) Launch(ctx context.Context, b browsers.Browser, installed install.Report) error {
	if err := g.load(ctx, b, installed); err != nil {
		return err
	}
	if _, err := control.Call(ctx, g.Home, protocol.OpenFirstRun, protocol.FirstRun{Step: "microphone"}); err != nil {
		return err
	}
	g.Console.Say("The extension is connected. Go on in the browser, which is ready to talk.")
	return nil
}

func (g Guide) load(ctx context.Context, b browsers.Browser, installed install.Report) error {
	byFlag := b.CanLoad(installed.Extension)
	wait := afterStart
	if byFlag {
		wait = afterFlag
	}
	others := 0 // hosts that cannot be this browser's
	if !b.Running() {
		others = control.Hosts(ctx, g.Home)
		g.Console.Say("Opening %s…", b.Name)
		if err := b.Open(ctx, "", installed.Extension); err != nil {
			return err
		}
	}
	if g.connected(ctx, others, wait) {
		if byFlag {
			g.Console.Say("The extension is loaded until %s quits. To keep it, open %s, turn on Developer mode,\npress \"Load unpacked\" and choose %s",
				b.Name, b.ExtensionsPage, installed.Extension)
		}
		return nil
	}

	if err := b.OpenExtensionsPage(ctx, installed.Guide); err != nil {
		return err
	}
	g.Console.Say("%s needs the extension loaded by hand, once:", b.Name)
	g.Console.Say("  1. Go to %s and turn on Developer mode.", b.ExtensionsPage)
	g.Console.Say("  2. Press \"Load unpacked\".")
	g.Console.Say("  3. Choose the folder %s", installed.Extension)
	g.Console.Say("Waiting for the extension to connect… (Ctrl-C gives up)")
	if g.connected(ctx, others, byHand) {
		return nil
	}
	return errors.Join(ctx.Err(), fmt.Errorf("The extension has not connected. Load it in %s, then run `voiceagent` again.", b.Name))
}

// connected waits for a browser, beyond a number of others, that runs this version of the extension.
func (g Guide) connected(ctx context.Context, others int, wait time.Duration) bool {
	for deadline := time.Now().Add(wait); ctx.Err() == nil; sleep(ctx, 200*time.Millisecond) {
		if control.Hosts(ctx, g.Home) > others && g.upToDate(ctx) {
			return true
		}
		if time.Now().After(deadline) {
			break
		}
	}
	return false
}

func (g Guide) upToDate(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	report, err := control.Call(ctx, g.Home, protocol.Inspect, protocol.None{})
	return err == nil && report.Build == extension.Build()
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}
