package browsers

import (
	"context"
	"encoding/json"
	"errors"
	"os/exec"
	"strings"
	"time"
)

// ErrNone means that no supported browser can be opened.
var ErrNone = errors.New("No supported browser was found. Install Chrome, Chromium, Edge, Brave, Vivaldi or Arc, then run `voiceagent` again.")

// Choose picks the browser to open from those that [Find] found: the user's
// default if it is usable, else the first that is. With none, the error is that
// of [Browser.Usable] for a confined one, or [ErrNone].
func Choose(ctx context.Context, found []Browser) (Browser, error) {
	return choose(found, thisSystem().defaultHandler(ctx))
}

func choose(found []Browser, handler string) (Browser, error) {
	best, failure := Browser{}, ErrNone
	for _, b := range found {
		switch {
		case b.Program == "":
		case b.Usable() != nil:
			failure = b.Usable()
		case b.is(handler):
			return b, nil
		case best.Program == "":
			best = b
		}
	}
	if best.Program == "" {
		return Browser{}, failure
	}
	return best, nil
}

func (b Browser) is(handler string) bool {
	for _, prefix := range b.handlers {
		if strings.HasPrefix(strings.ToLower(handler), strings.ToLower(prefix)) {
			return true
		}
	}
	return false
}

// defaultHandler returns the system's name for what opens https addresses, or
// "" if it will not say.
func (s system) defaultHandler(ctx context.Context) string {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	switch s.goos {
	case "windows":
		return registeredHandler()
	case "darwin":
		preferences := s.expand("$HOME/Library/Preferences/com.apple.LaunchServices/com.apple.launchservices.secure.plist")
		return launchServicesHandler(output(ctx, "plutil", "-convert", "json", "-o", "-", preferences))
	default:
		return strings.TrimSpace(string(output(ctx, "xdg-settings", "get", "default-web-browser")))
	}
}

func launchServicesHandler(preferences []byte) string {
	var parsed struct {
		LSHandlers []struct{ LSHandlerURLScheme, LSHandlerRoleAll string }
	}
	_ = json.Unmarshal(preferences, &parsed) // unreadable preferences name no handler
	for _, h := range parsed.LSHandlers {
		if h.LSHandlerURLScheme == "https" {
			return h.LSHandlerRoleAll
		}
	}
	return ""
}

// output returns what a command prints, or nothing if it cannot be run.
func output(ctx context.Context, name string, args ...string) []byte {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.WaitDelay = time.Second
	out, _ := cmd.Output()
	return out
}
