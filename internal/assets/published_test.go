package assets

import (
	"strings"
	"testing"
)

func TestEveryPublishedLanguageHasAPublishedDefault(t *testing.T) {
	s := Store{Dir: t.TempDir()}
	published := s.Published()
	if len(published) != strings.Count(publishedVoices, "\n") || len(published) == 0 {
		t.Fatalf("only %d voices have usable names", len(published))
	}
	for _, m := range published {
		language, _, _ := strings.Cut(m.Language, "_")
		if voice, ok := s.VoiceFor(language); !ok || !voice.Speaks(language) || s.Need(voice).Bytes == 0 {
			t.Errorf("the voice for %s is %+v", language, voice)
		}
	}
	for language, want := range map[string]string{"en": DefaultVoice, "nb": "no_NO-talesyntese-medium", "yo": "", "": "", "e": ""} {
		if voice, _ := s.VoiceFor(language); voice.Name != want {
			t.Errorf("the voice for %q is %q, want %q", language, voice.Name, want)
		}
	}
}

func TestAnInstalledVoiceSavesDownloadingTheDefault(t *testing.T) {
	_, s := newHub(t)
	mustPull(t, s, unpinnedVoice)
	for language, want := range map[string]string{"pt": unpinnedVoice, "de": "de_DE-thorsten-medium"} {
		if voice, _ := s.VoiceFor(language); voice.Name != want {
			t.Errorf("the voice for %s is %s, want %s", language, voice.Name, want)
		}
	}
}
