package assets_test

import (
	"path/filepath"
	"testing"

	"github.com/voiceagent/voiceagent/internal/assets"
	"github.com/voiceagent/voiceagent/internal/testenv"
)

func init() {
	assets.InstalledRuntime = func(tb testing.TB) string { return testenv.Store(tb).Runtime() }
}

func TestProgramsAreFoundWithoutPATH(t *testing.T) {
	s := testenv.Store(t)
	t.Setenv("PATH", "")
	if needs, err := s.Needs(assets.DefaultWhisper, assets.DefaultVoice); err != nil || len(needs) > 0 {
		t.Errorf("got %+v, %v", needs, err)
	}
	if !filepath.IsAbs(s.Espeak()) || !filepath.IsAbs(s.Runtime()) {
		t.Errorf("got %q and %q", s.Espeak(), s.Runtime())
	}
}
