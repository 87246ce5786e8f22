package setup

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/voiceagent/voiceagent/internal/config"
	"github.com/voiceagent/voiceagent/internal/stages"
	"github.com/voiceagent/voiceagent/internal/terminal"
)

func TestAnUnreachableLibraryFailsSetupOnlyForANamedModel(t *testing.T) {
	ollama := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/api/tags":
			fmt.Fprint(w, `{"models":[]}`)
		case "/api/pull":
			fmt.Fprintln(w, `{"status":"pulling manifest"}`+"\n"+`{"error":"pull model manifest: dial tcp: no such host"}`)
		default:
			http.NotFound(w, r)
		}
	}))
	defer ollama.Close()
	for _, name := range []string{"OLLAMA_HOST", "HF_ENDPOINT", "OPENROUTER_BASE_URL"} {
		t.Setenv(name, ollama.URL)
	}
	t.Setenv("OPENROUTER_API_KEY", "key") // so that no speech model is needed

	for _, model := range []string{"", "some:1b"} {
		var said strings.Builder
		g := Guide{Home: config.Home(t.TempDir()), Console: terminal.Console{Out: &said, Err: &said}, Yes: true}
		for _, setting := range [][2]string{{"reason.provider", "ollama"}, {"reason.model", model}} {
			if _, err := stages.Set(g.Home, setting[0], setting[1]); err != nil {
				t.Fatal(err)
			}
		}
		err := g.Fetch(t.Context())
		told := fmt.Sprint(said.String(), err)
		if (err != nil) != (model != "") || !strings.Contains(told, "no such host") || !strings.Contains(told, "Questions need a language model") {
			t.Errorf("with the model %q, got %v after:\n%s", model, err, &said)
		}
	}
}
