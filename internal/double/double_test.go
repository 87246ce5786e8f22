package double_test

import (
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/voiceagent/voiceagent/internal/audio"
	"github.com/voiceagent/voiceagent/internal/double"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func post(t *testing.T, s *double.Server, key, path, body string) (int, string) {
	t.Helper()
	req, err := http.NewRequestWithContext(t.Context(), http.MethodPost, s.URL()+path, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	req.Close = true
	req.Header.Set("Authorization", "Bearer "+key)
	req.Header.Set("Content-Type", "application/json")
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	reply, err := io.ReadAll(resp.Body)
	if err != nil {
		t.Fatal(err)
	}
	return resp.StatusCode, string(reply)
}

func TestRefusesWhatTheServicesRefuse(t *testing.T) {
	const (
		chat, speech, listen = "/chat/completions", "/audio/speech", "/audio/transcriptions"

		hi     = `{"role":"user","content":"Hi"}`
		call   = `{"role":"assistant","tool_calls":[{"id":"a","type":"function","function":{"name":"f","arguments":"{}"}}]}`
		result = `{"role":"tool","tool_call_id":"a","content":"ok"}`
		tools  = `,"tools":[{"type":"function","function":{"name":"f"}}]`
	)
	ask := func(model, messages, more string) string {
		return fmt.Sprintf(`{"model":%q,"messages":[%s]%s}`, model, messages, more)
	}
	routed := func(messages, more string) string {
		return ask("deepseek/deepseek-v4.1-flash", messages, `,"max_tokens":99`+more)
	}
	wav := base64.StdEncoding.EncodeToString(audio.WAV(double.Tone(440, time.Second, 8000), 8000))

	for _, c := range []struct {
		name       string
		service    double.Service
		path, body string
		status     int
		says       string
		violation  bool
	}{
		{"a whole round", double.OpenRouter, chat, routed(hi+","+call+","+result, tools), 200, "Hello there.", false},
		{"inline audio", double.OpenRouter, listen, `{"model":"x-ai/grok-stt-1.0","input_audio":{"format":"wav","data":"` + wav + `"}}`, 200, "Hello.", false},
		{"a data prefix", double.OpenRouter, listen, `{"model":"x-ai/grok-stt-1.0","input_audio":{"format":"wav","data":"data:audio/wav;base64,` + wav + `"}}`, 400, "base64", true},
		{"an unknown model", double.OpenRouter, chat, ask("nobody/nothing", hi, ""), 400, "not a valid model", true},
		{"no messages", double.OpenRouter, chat, routed("", ""), 400, "at least one", true},
		{"a wrong type", double.OpenRouter, chat, routed(hi, `,"stream":"yes"`), 400, "boolean", true},
		{"a misspelt preference", double.OpenRouter, chat, routed(hi, `,"provider":{"sorting":"latency"}`), 400, "sorting", true},
		{"no token limit", double.OpenRouter, chat, ask("deepseek/deepseek-v4.1-flash", hi, ""), 402, "afford", true},
		{"a call with no result", double.OpenRouter, chat, routed(hi+","+call+","+hi, ""), 400, "no result", true},
		{"a result with no call", double.OpenRouter, chat, routed(hi+","+result, ""), 400, "no open call", true},
		{"a repeated call id", double.OpenRouter, chat, routed(strings.Join([]string{hi, call, result, call, result}, ","), ""), 400, "twice", true},
		{"unsigned reasoning", double.OpenRouter, chat, routed(`{"role":"assistant","content":"Hi","reasoning_details":[{"type":"reasoning.text","text":"hm","format":"google-gemini-v1"}]}`, ""), 400, "signature", true},
		{"mandatory reasoning", double.OpenRouter, chat, ask("google/gemini-3.7-flash", hi, `,"max_tokens":99,"reasoning":{"enabled":false}`), 400, "mandatory", false},
		{"an unknown voice", double.OpenRouter, speech, `{"model":"x-ai/grok-voice-tts-1.0","input":"Hi","voice":"alloy"}`, 502, "no voice", true},
		{"the other format", double.OpenRouter, speech, `{"model":"mistralai/voxtral-mini-tts","input":"Hi","voice":"paul"}`, 400, "only supports", false},
		{"the old token field", double.OpenAI, chat, ask("gpt-4.1", hi, `,"max_tokens":99`), 400, "max_completion_tokens", true},
		{"long speech", double.OpenAI, speech, `{"model":"tts-1","voice":"alloy","input":"` + strings.Repeat("a", 4097) + `"}`, 400, "4096", true},
		{"reasoning not echoed", double.DeepSeek, chat, ask("deepseek-flash", hi+","+call+","+result, tools), 400, "reasoning_content", true},
		{"a signature not echoed", double.Gemini, chat, ask("gemini-3.7-flash", hi+","+call+","+result, tools), 400, `[{"error"`, true},
		{"OpenRouter's field elsewhere", double.Gemini, chat, ask("gemini-3.7-flash", hi, `,"reasoning":{}`), 400, "unknown field", true},
		{"a named message", double.Groq, chat, ask("openai/gpt-oss-20b", `{"role":"user","content":"Hi","name":"a"}`, ""), 400, "name", true},
		{"a model not installed", double.Speaches, speech, `{"model":"none","input":"Hi"}`, 400, `"detail"`, true},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := double.New(t, double.Config{Service: c.service})
			status, body := post(t, s, double.Key, c.path, c.body)
			if status != c.status || !strings.Contains(body, c.says) {
				t.Errorf("got %d %s, want %d with %q", status, body, c.status, c.says)
			}
			if violations := s.TakeViolations(); (len(violations) > 0) != c.violation {
				t.Errorf("violations: %q", violations)
			}
		})
	}
}

func TestFaultsAreTakenInOrderByValidRequests(t *testing.T) {
	s := double.New(t, double.Config{})
	s.Fail(double.Speech, double.NoCredit, double.RateLimit(time.Second))
	const body = `{"model":"x-ai/grok-voice-tts-1.0","input":"Hi","voice":"eve"}`
	if status, _ := post(t, s, "wrong", "/audio/speech", body); status != http.StatusUnauthorized {
		t.Errorf("a wrong key got %d", status)
	}
	for _, want := range []int{402, 429, 200} {
		if status, _ := post(t, s, double.Key, "/audio/speech", body); status != want {
			t.Errorf("got %d, want %d", status, want)
		}
	}
	if got := s.Requests(double.Speech); len(got) != 4 || got[3].Text != "Hi" || s.Connections() != 4 {
		t.Errorf("recorded %d requests on %d connections, want 4 of each", len(got), s.Connections())
	}
}
