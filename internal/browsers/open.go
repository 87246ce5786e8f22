package browsers

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"
)

const (
	startLimit   = 10 * time.Second // to show a sign of life
	settleTime   = time.Second      // to stay alive after it
	pollInterval = 50 * time.Millisecond
)

// Running reports whether the browser is running on its user data folder.
func (b Browser) Running() bool { return b.UserDataDir != "" && inUse(b.UserDataDir) }

// CanLoad reports whether [Browser.Open] would load the unpacked extension in
// dir. A running browser ignores flags, and the flag's value is split at commas.
func (b Browser) CanLoad(dir string) bool {
	return b.HonoursFlag && dir != "" && !strings.Contains(dir, ",") && !b.Running()
}

// Open shows a page, starting the browser if need be, detached from the
// terminal. Where [Browser.CanLoad], it loads the unpacked extension in
// extensionDir until the browser quits. Either argument may be empty.
//
// Browsers take http and file addresses this way, but drop chrome:// ones. An
// extension's page fails unless the extension has already loaded, so open it in
// a second call. Ending ctx ends the wait for the browser, never the browser.
func (b Browser) Open(ctx context.Context, page, extensionDir string) error {
	var flags []string
	if b.CanLoad(extensionDir) {
		flags = append(flags, "--load-extension="+extensionDir)
	}
	return b.run(ctx, flags, page)
}

// OpenExtensionsPage helps the user to load an extension by hand. It asks for
// [Browser.ExtensionsPage] and for the page at guide, which must say how to
// reach the first, since Chromium drops that address from its command line.
func (b Browser) OpenExtensionsPage(ctx context.Context, guide string) error {
	return b.run(ctx, nil, guide, b.ExtensionsPage)
}

func (b Browser) run(ctx context.Context, flags []string, pages ...string) error {
	if err := b.Usable(); err != nil {
		return err
	}
	if b.Program == "" {
		return fmt.Errorf("The program of %s was not found. Open it yourself.", b.Name)
	}
	if err := checkDisplay(b.goos); err != nil {
		return err
	}
	command, err := b.command(flags, pages, os.Geteuid() == 0)
	if err != nil {
		return err
	}
	wasRunning := b.Running()
	p, err := start(b.Name, command)
	if err != nil {
		return err
	}
	defer p.forget()
	return b.await(ctx, p, wasRunning)
}

func (b Browser) command(flags, pages []string, root bool) ([]string, error) {
	if b.customDir {
		flags = append(flags, "--user-data-dir="+b.UserDataDir)
	}
	if len(flags) > 0 { // the welcome screens would hide the page
		flags = append(flags, "--no-first-run", "--no-default-browser-check")
	}
	if root && b.goos == "linux" { // Chromium refuses to start otherwise
		flags = append(flags, "--no-sandbox")
	}
	command := []string{b.Program}
	// Started directly, a Mac browser would have to use the terminal's microphone permission.
	if app, _, bundled := strings.Cut(b.Program, "/Contents/MacOS/"); bundled {
		command = []string{"/usr/bin/open", "-a", app}
		if len(flags) > 0 {
			command = append(command, "-n", "--args")
		}
	}
	command = append(command, flags...)
	for _, page := range pages {
		if strings.HasPrefix(page, "-") {
			return nil, fmt.Errorf("%q is not an address", page)
		}
		if page != "" {
			command = append(command, page)
		}
	}
	return command, nil
}

// await waits until the browser is up or has clearly failed. A clean exit is
// not yet a failure: p may have handed over to another process.
func (b Browser) await(ctx context.Context, p *process, wasRunning bool) error {
	// Where the user data folder cannot tell, a clean exit has to be believed.
	believeExit := wasRunning || b.UserDataDir == "" || b.goos == "darwin"
	limit, poll := time.After(startLimit), time.Tick(pollInterval)
	exited := false
	for {
		select {
		case err := <-p.exited:
			if err != nil {
				return p.failure(err)
			}
			if exited = true; believeExit {
				return nil
			}
		case <-poll:
			if !wasRunning && b.Running() {
				limit, poll = time.After(settleTime), nil
			}
		case <-limit:
			if exited && !b.Running() {
				return p.failure(errors.New("without an error"))
			}
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
