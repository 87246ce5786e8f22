package compat_test

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/engine/compat"
	"github.com/voiceagent/voiceagent/engine/enginetest"
	"github.com/voiceagent/voiceagent/internal/double"
	"github.com/voiceagent/voiceagent/internal/ollamatest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var speech = double.Tone(200, time.Second, engine.ListenRate)

func connect(t *testing.T, config compat.Config) *compat.Client {
	t.Helper()
	c, err := compat.New(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.Close)
	return c
}

// start returns a preset's client on a double of its server. "custom" gets OpenAI's, and LM Studio that of llama.cpp, which it is built on.
func start(t *testing.T, preset string, script double.Config) (*compat.Client, *double.Server) {
	t.Helper()
	script.Service = double.Service(strings.NewReplacer("custom", "openai", "lmstudio", "llamacpp").Replace(preset))
	s := double.New(t, script)
	return connect(t, compat.Config{Preset: preset, URL: s.URL(), Key: double.Key}), s
}

func question() engine.Request {
	return engine.Request{
		Messages: []engine.Message{{Role: engine.RoleUser, Text: "Click it."}},
		Tools:    []engine.Tool{{Name: "click", Parameters: []byte(`{"type":"object"}`)}},
	}
}

func ask(t *testing.T, reasoner engine.Reasoner, req engine.Request) (engine.Reply, error) {
	return reasoner.Reason(t.Context(), req, func(string) {})
}

func thinker(c double.Conversation) double.Reply {
	reply := double.Say("It is Paris.")
	if len(c.Tools) > 0 {
		reply = double.Use(c.Tools[0].Name, "{}")
	}
	reply.Reasoning = "Let me think."
	return reply
}

func TestEveryPresetConforms(t *testing.T) {
	for _, preset := range compat.Presets() {
		for _, stage := range preset.Stages {
			t.Run(preset.ID+"/"+stage, func(t *testing.T) {
				c, _ := start(t, preset.ID, double.Config{Chat: thinker})
				switch stage {
				case "listen":
					enginetest.TestTranscriber(t, c.Transcriber("", "en"), speech, "hello")
				case "speak":
					enginetest.TestSpeaker(t, c.Speaker("", ""))
				default:
					enginetest.TestReasoner(t, c.Reasoner("", true))
					if preset.ID != "custom" { // it does not know this server's terms for tools
						enginetest.TestReasoner(t, c.Reasoner("", false))
					}
				}
			})
		}
	}
}

func TestRealOllamaAsACustomServer(t *testing.T) {
	address, model := ollamatest.Start(t)
	reasoner := connect(t, compat.Config{Preset: "custom", URL: address + "/v1"}).Reasoner("", true)
	if got, _, err := reasoner.InEffect(t.Context()); got != model || err != nil {
		t.Fatalf("chose %q, %v", got, err)
	}
	enginetest.TestReasoner(t, reasoner)
}

func TestModelsAndVoicesInEffect(t *testing.T) {
	type stage interface {
		InEffect(context.Context) (string, string, error)
		Models(context.Context) ([]engine.Model, error)
	}
	for _, c := range []struct{ preset, stage, model, voice, want string }{
		{"openai", "listen", "", "", "whisper-1  of 1"},
		{"openai", "reason", "", "", "gpt-5.6  of 3"},
		{"openai", "reason", "unlisted", "", "unlisted  of 3"},
		{"openai", "speak", "", "eve", "tts-1 alloy of 1"},
		{"deepseek", "reason", "", "", "deepseek-flash  of 2"},
		{"gemini", "reason", "", "", "gemini-3.7-flash  of 1"},
		{"groq", "reason", "", "", "openai/gpt-oss-20b  of 1"},
		{"groq", "speak", "canopylabs/orpheus-arabic-saudi", "troy", "canopylabs/orpheus-arabic-saudi abdullah of 2"},
		{"speaches", "speak", "", "", "speaches-ai/piper-en_US-john-medium john of 1"},
		{"kokoro", "speak", "", "eve", "kokoro af_heart of 1"},
		{"kokoro", "speak", "", "af_bella(2)+af_heart", "kokoro af_bella(2)+af_heart of 1"},
		{"custom", "speak", "", "mine", "tts-1 mine of 1"},
	} {
		for _, quirks := range []double.Quirk{0, double.VoiceStrings} {
			client, _ := start(t, c.preset, double.Config{Quirks: quirks})
			s := map[string]stage{
				"listen": client.Transcriber(c.model, ""), "reason": client.Reasoner(c.model, true), "speak": client.Speaker(c.model, c.voice),
			}[c.stage]
			model, voice, err := s.InEffect(t.Context())
			models, _ := s.Models(t.Context())
			if got := fmt.Sprintf("%s %s of %d", model, voice, len(models)); got != c.want || err != nil {
				t.Errorf("%+v: got %q, %v", c, got, err)
			}
			if c.stage == "speak" && c.preset != "custom" && len(models[0].Voices) == 0 {
				t.Errorf("%s lists no voices", c.preset)
			}
		}
	}
}

func TestAnswerImmediatelyFindsTheLeastEffortOnce(t *testing.T) {
	for _, c := range []struct {
		preset, model string
		immediate     bool
		want          string // what the requests of two turns ask for
	}{
		{"openai", "gpt-5.6", true, "none none"},
		{"openai", "gpt-5.6", false, "<nil> none none"},
		{"openai", "o4-mini", true, "none minimal low low"},
		{"openai", "gpt-4.1", true, "none minimal low <nil> <nil>"},
		{"gemini", "", true, "none minimal low low"},
		{"deepseek", "", true, "map[type:disabled] map[type:disabled]"},
		{"deepseek", "", false, "<nil> <nil>"},
		{"anthropic", "", true, "<nil> <nil>"},
		{"llamacpp", "", true, "none none"},
	} {
		client, s := start(t, c.preset, double.Config{})
		for range 2 {
			if _, err := ask(t, client.Reasoner(c.model, c.immediate), question()); err != nil {
				t.Fatalf("%+v: %v", c, err)
			}
		}
		var asked []string
		for _, sent := range s.Requests(double.Chat) {
			field := map[bool]string{false: "reasoning_effort", true: "thinking"}[c.preset == "deepseek"]
			asked = append(asked, fmt.Sprint(sent.Fields[field]))
		}
		if got := strings.Join(asked, " "); got != c.want {
			t.Errorf("%+v: asked for %s", c, got)
		}
	}
}

// Each double refuses the others' fields, and a history that lacks its own.
func TestConversationMovesBetweenServers(t *testing.T) {
	req := question()
	for i, c := range []struct{ preset, echoes string }{
		{"deepseek", "Let me think."}, {"gemini", "c2lnbmVkIHRob3VnaHQ="}, {"groq", ""}, {"openai", ""}, {"deepseek", ""},
	} {
		client, s := start(t, c.preset, double.Config{Chat: thinker})
		for range 2 {
			reply, err := ask(t, client.Reasoner("", false), req)
			if err != nil {
				t.Fatalf("%d, %s: %v", i, c.preset, err)
			}
			req.Messages = append(req.Messages, reply.Message, engine.Message{Role: engine.RoleTool, CallID: reply.Message.Calls[0].ID})
		}
		requests := s.Requests(double.Chat)
		if sent, _ := json.Marshal(requests[len(requests)-1].Fields); !strings.Contains(string(sent), c.echoes) {
			t.Errorf("%s was not sent back %q: %s", c.preset, c.echoes, sent)
		}
	}
}

func TestSpeechKeepsItsLength(t *testing.T) {
	for _, preset := range []string{"speaches", "groq", "custom"} {
		c, _ := start(t, preset, double.Config{Speak: func(string) ([]int16, int) { return double.Tone(200, time.Second, 16000), 16000 }})
		samples, rate := 0, 0
		err := c.Speaker("", "").Speak(t.Context(), "Hello.", func(a engine.Audio) error {
			samples, rate = samples+len(a.Samples), a.Rate
			return nil
		})
		if err != nil || samples != rate {
			t.Errorf("%s: one second came as %d samples at %d Hz, %v", preset, samples, rate, err)
		}
	}
}

func TestLongTextIsSpokenWhole(t *testing.T) {
	c, s := start(t, "groq", double.Config{})
	text := strings.Repeat("Größe matters. ", 40) + strings.Repeat("語", 450)
	if err := c.Speaker("", "").Speak(t.Context(), text, func(engine.Audio) error { return nil }); err != nil {
		t.Fatal(err)
	}
	var parts []string
	for _, sent := range s.Requests(double.Speech) {
		parts = append(parts, sent.Text)
	}
	got, want := strings.Fields(strings.Join(parts, " ")), strings.Fields(text)
	if !slices.Equal(got[:80], want[:80]) || strings.Join(got, "") != strings.Join(want, "") {
		t.Errorf("spoke %q", parts)
	}
}

func TestKeysAndCreditInEachServersOwnWords(t *testing.T) {
	for _, preset := range compat.Presets() {
		if !preset.NeedsKey {
			continue
		}
		c, s := start(t, preset.ID, double.Config{})
		if err := c.CheckKey(t.Context()); err != nil {
			t.Error(err)
		}
		s.Fail(double.Chat, double.NoCredit)
		_, err := ask(t, c.Reasoner("", true), question())
		_ = enginetest.WantError(t, err, engine.NoCredit, preset.Title)
		for _, key := range []string{"", "wrong"} {
			err := connect(t, compat.Config{Preset: preset.ID, URL: s.URL(), Key: key}).CheckKey(t.Context())
			_ = enginetest.WantError(t, err, engine.BadKey, preset.Title)
		}
	}
}

func TestEnvironmentIsNeverSent(t *testing.T) {
	for _, name := range []string{"OPENAI_API_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID", "OPENAI_CUSTOM_HEADERS"} {
		t.Setenv(name, "X-Secret: leaked")
	}
	s := double.New(t, double.Config{Service: double.LlamaCpp})
	if _, err := ask(t, connect(t, compat.Config{Preset: "llamacpp", URL: s.URL()}).Reasoner("", true), question()); err != nil {
		t.Fatal(err)
	}
	if header := s.Requests(double.Chat)[0].Header; header["Authorization"] != nil || strings.Contains(fmt.Sprint(header), "leaked") {
		t.Errorf("sent %v", header)
	}
}

func TestServerWithNoModelList(t *testing.T) {
	c, s := start(t, "custom", double.Config{})
	s.Fail(double.Catalog, slices.Repeat([]double.Fault{double.Raw(404, "")}, 10)...)
	_, err := ask(t, c.Reasoner("", true), question())
	_ = enginetest.WantError(t, err, engine.NotSetUp, "config set reason.model")
	speaker := c.Speaker("tts-1", "")
	for _, err := range []error{c.CheckKey(t.Context()), speaker.Warm(t.Context()), speaker.Speak(t.Context(), "Hi.", func(engine.Audio) error { return nil })} {
		if err != nil {
			t.Error(err)
		}
	}
}

func TestWhatIsNotSetUp(t *testing.T) {
	c, s := start(t, "kokoro", double.Config{})
	_, err := ask(t, c.Reasoner("", true), question())
	_ = enginetest.WantError(t, err, engine.NotSetUp, "cannot reason", "reason.provider")
	s.Close()
	_ = enginetest.WantError(t, c.Speaker("", "").Warm(t.Context()), engine.NotSetUp, "Kokoro-FastAPI is not running")

	_, err = compat.New(compat.Config{Preset: "nobody"})
	_ = enginetest.WantError(t, err, engine.NotSetUp, "nobody")
	_, err = compat.New(compat.Config{Preset: "custom"})
	_ = enginetest.WantError(t, err, engine.NotSetUp, "needs an address")
}

func TestNoRetentionAllowsOnlyTheUsersOwnServers(t *testing.T) {
	for config, allowed := range map[*compat.Config]bool{
		{Preset: "openai"}: false,
		{Preset: "custom", URL: "https://example.invalid/v1"}:   false,
		{Preset: "custom", URL: "http://192.168.1.9/v1"}:        true,
		{Preset: "llamacpp", URL: "https://example.invalid/v1"}: false,
		{Preset: "llamacpp"}: true,
	} {
		config.NoRetention = true
		if _, err := compat.New(*config); (err == nil) != allowed {
			t.Errorf("%+v: got %v", config, err)
		}
	}
}
