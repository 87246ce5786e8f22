// Package browsertest drives the extension in real Chromium, for tests and benchmarks.
package browsertest

import (
	"context"
	"os"
	"os/exec"
	"runtime/debug"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	"github.com/voiceagent/voiceagent/extension"
)

// Origin is where the extension's pages live.
const Origin = "chrome-extension://" + extension.ID

// patience bounds every wait. It is generous because only a failing test uses it up.
const patience = 60 * time.Second

// Options says how to start the browser.
type Options struct {
	Profile   string         // the user data folder
	Extension string         // the unpacked extension's folder
	Flags     map[string]any // added to the defaults
	Env       []string       // added to the environment
}

// FakeMicrophone returns the flags that make the browser's microphone play a
// WAV file once, from the moment it opens. Permission is still needed.
func FakeMicrophone(wav string) map[string]any {
	return map[string]any{
		"use-fake-device-for-media-stream": true,
		"use-file-for-fake-audio-capture":  wav + "%noloop",
	}
}

// A Browser is a headless Chromium with the extension loaded.
type Browser struct {
	t       testing.TB
	ctx     context.Context
	closing sync.Once
}

// Program returns the path of Chromium: VOICEAGENT_TEST_BROWSER, or the one on PATH.
func Program(t testing.TB) string {
	t.Helper()
	for _, name := range []string{os.Getenv("VOICEAGENT_TEST_BROWSER"), "chromium", "chromium-browser"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Fatal("Chromium is not on PATH: run scripts/test, or name it in VOICEAGENT_TEST_BROWSER")
	return ""
}

// Launch starts the browser, which closes when the test ends.
func Launch(t testing.TB, o Options) *Browser {
	t.Helper()
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(Program(t)),
		chromedp.UserDataDir(o.Profile),
		chromedp.Env(o.Env...),
		chromedp.StartTimeout(patience),
		chromedp.WindowSize(1100, 900),
		chromedp.Flag("screen-info", "{1366x900}"), // or the popup has to scroll
		chromedp.Flag("load-extension", o.Extension),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		// Tests talk only to servers that they start.
		chromedp.Flag("host-resolver-rules", "MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"),
		// A machine may have no interface but loopback.
		chromedp.Flag("allow-loopback-in-peer-connection", true),
		// Preparing the browser's own menus is over half the work of starting it.
		chromedp.Flag("disable-features", "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI"),
	}
	for _, name := range []string{
		"headless", "disable-gpu", "disable-quic", "no-first-run", "no-default-browser-check",
		"disable-background-networking", "disable-component-update", "disable-sync",
	} {
		options = append(options, chromedp.Flag(name, true))
	}
	for name, value := range o.Flags {
		options = append(options, chromedp.Flag(name, value))
	}
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, cancel := chromedp.NewContext(allocator, chromedp.WithErrorf(func(string, ...any) {}))
	b := &Browser{t: t, ctx: ctx}
	t.Cleanup(func() {
		b.Close()
		cancel()
		release()
	})
	if err := chromedp.Do(ctx); err != nil {
		t.Fatalf("starting Chromium: %v", err)
	}
	return b
}

// Close quits the browser as a user would.
func (b *Browser) Close() {
	b.closing.Do(func() {
		ctx, cancel := context.WithTimeout(b.ctx, patience)
		defer cancel()
		_ = chromedp.Cancel(ctx) // fails only if it has already gone
	})
}

// SetMicrophone sets the extension's permission: granted, denied or prompt.
func (b *Browser) SetMicrophone(setting browser.PermissionSetting) {
	b.t.Helper()
	_, err := chromedp.CallBrowser(b.ctx, browser.SetPermission, browser.SetPermissionParams{
		Permission: &browser.PermissionDescriptor{Name: "microphone"},
		Setting:    setting,
		Origin:     Origin,
	})
	if err != nil {
		b.t.Fatalf("setting the microphone permission: %v", err)
	}
}

// Open opens an address in a new tab and brings it to the front.
func (b *Browser) Open(url string) *Page {
	b.t.Helper()
	ctx, cancel := chromedp.NewContext(b.ctx, chromedp.WithNewWindow(false))
	if err := chromedp.Do(ctx, chromedp.Navigate(url)); err != nil {
		b.t.Fatalf("opening %s: %v", url, err)
	}
	page := &Page{t: b.t, Context: ctx, Close: cancel}
	page.Focus()
	return page
}

// OpenPopup opens the real toolbar popup.
func (b *Browser) OpenPopup() *Page {
	b.t.Helper()
	b.Worker().Eval("chrome.action.openPopup()", nil)
	popup := b.Attach(Origin + "/popup/")
	popup.Wait(`document.readyState === "complete" && location.protocol === "chrome-extension:"`)
	return popup
}

// Worker attaches to the extension's service worker.
func (b *Browser) Worker() *Page {
	b.t.Helper()
	worker := b.Attach(Origin + "/background/")
	worker.Wait("globalThis.chrome?.runtime")
	return worker
}

// Attach waits for a page or worker whose address starts with prefix.
func (b *Browser) Attach(prefix string) *Page {
	b.t.Helper()
	var found *target.Info
	Eventually(b.t, "a page at "+prefix, func() bool {
		found = b.find(prefix)
		return found != nil
	})
	ctx, cancel := chromedp.NewContext(b.ctx, chromedp.WithTargetID(found.TargetID))
	if err := chromedp.Do(ctx); err != nil {
		b.t.Fatalf("attaching to %s: %v", found.URL, err)
	}
	return &Page{t: b.t, Context: ctx, Close: cancel}
}

// Has reports whether a page or worker's address starts with prefix.
func (b *Browser) Has(prefix string) bool {
	b.t.Helper()
	return b.find(prefix) != nil
}

func (b *Browser) find(prefix string) *target.Info {
	b.t.Helper()
	targets, err := chromedp.Targets(b.ctx)
	if err != nil {
		b.t.Fatalf("listing pages: %v", err)
	}
	for _, info := range targets {
		if strings.HasPrefix(info.URL, prefix) {
			return info
		}
	}
	return nil
}

// Eventually waits until done reports true, and fails the test if it never does.
func Eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	if !Within(patience, done) {
		t.Fatalf("gave up waiting for %s\n%s", what, debug.Stack())
	}
}

// Within reports whether done comes true before limit has passed.
func Within(limit time.Duration, done func() bool) bool {
	for deadline := time.Now().Add(limit); !done(); time.Sleep(25 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}
