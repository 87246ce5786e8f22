package browsers

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
)

func TestOpenURL(t *testing.T) {
	const address = "https://login.test/auth?a=1&b=$(c)"
	s := machine(t, "linux")
	t.Setenv("DISPLAY", "unused")
	opener := s.put(t, "/usr/bin/xdg-open", recordArguments)
	for _, bad := range []string{"", "--help", "file:///page", "javascript:1", "https:", "http://a\n", address + strings.Repeat("x", maxAddress)} {
		if OpenURL(t.Context(), bad) == nil {
			t.Errorf("opened %.40q", bad)
		}
	}
	must(t, OpenURL(t.Context(), address))
	if got := arguments(t, opener); !slices.Equal(got, []string{address}) {
		t.Errorf("got %q", got)
	}

	must(t, os.Remove(opener))
	chrome := s.put(t, "/usr/bin/google-chrome", recordArguments)
	markRunning(t, s.only(t), os.Getpid())
	must(t, OpenURL(t.Context(), address))
	if got := arguments(t, chrome); !slices.Contains(got, address) {
		t.Errorf("with no opener, the browser got %q", got)
	}

	t.Setenv("DISPLAY", "")
	t.Setenv("WAYLAND_DISPLAY", "")
	if err := OpenURL(t.Context(), address); !errors.Is(err, errNoDisplay) {
		t.Errorf("with no display: %v", err)
	}
}
