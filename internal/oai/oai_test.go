package oai_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/engine/enginetest"
	"github.com/voiceagent/voiceagent/internal/audio"
	"github.com/voiceagent/voiceagent/internal/oai"
	"github.com/voiceagent/voiceagent/internal/remote"
)

// These tests replay bytes that no working service sends. The providers' tests cover the rest.
func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func replay(t *testing.T, contentType, body string) *oai.Client {
	t.Helper()
	s := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentType)
		_, _ = io.WriteString(w, body)
	}))
	t.Cleanup(s.Close)
	server, err := remote.New(remote.Service{Name: "Acme", URL: s.URL}, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.CloseIdle)
	return oai.New(server)
}

func reason(t *testing.T, stream string) (engine.Reply, error) {
	return replay(t, "text/event-stream", stream).Reason(t.Context(), oai.Chat{}, engine.Request{}, func(string) {})
}

func event(delta string) string {
	return fmt.Sprintf("data: {\"choices\":[{\"delta\":%s}]}\n\n", delta)
}

func TestStreamFraming(t *testing.T) {
	hi := event(`{"content":"Hi"}`)
	for name, stream := range map[string]string{
		"no blank line at the end": hi + "data: [DONE]",
		"CRLF":                     strings.ReplaceAll(hi+"data:[DONE]\n\n", "\n", "\r\n"),
		"no DONE":                  hi + `data: {"choices":[{"finish_reason":"stop"}]}`,
		"null error, empty event":  "data:\n\ndata: {\"error\":null}\n\n" + hi + "data: [DONE]\n\n",
		"a refusal":                event(`{"content":null,"refusal":"Hi"}`) + "data: [DONE]\n\n",
	} {
		if reply, err := reason(t, stream); err != nil || reply.Message.Text != "Hi" {
			t.Errorf("%s: got %q, %v", name, reply.Message.Text, err)
		}
	}
}

func TestBrokenStreams(t *testing.T) {
	for stream, kind := range map[string]engine.Kind{
		event(`{"content":"Hi"}`):                                        engine.Offline,
		"data: {not json\n\n":                                            engine.Unavailable,
		`data: {"choices":[{"finish_reason":"error"}]}`:                  engine.Unavailable,
		`data: {"choices":[{"finish_reason":"content_filter"}]}`:         engine.Refused,
		`data: {"choices":[{"finish_reason":"length"}]}`:                 engine.EmptyReply,
		event(`{"content":" \n"}`) + "data: [DONE]":                      engine.EmptyReply,
		strings.Repeat(": wait"+strings.Repeat(".", 1<<10)+"\n", 17<<10): engine.Refused,
	} {
		_, err := reason(t, stream)
		_ = enginetest.WantError(t, err, kind, "Acme")
	}
}

func TestCallParts(t *testing.T) {
	for name, parts := range map[string][]string{
		"interleaved": {
			`{"index":0,"id":"a","function":{"name":"f","arguments":"{\"n\""}}`, `{"index":1,"id":"b","function":{"name":"f","arguments":"{\"n\""}}`,
			`{"index":0,"function":{"arguments":":1}"}}`, `{"index":1,"function":{"arguments":":2}"}}`,
		},
		"always index zero": {
			`{"index":0,"id":"a","function":{"name":"f","arguments":"{\"n\":1}"}}`, `{"index":0,"id":"b","function":{"name":"f","arguments":"{\"n\":2}"}}`,
		},
		"the name in every part": {
			`{"id":"a","function":{"name":"f","arguments":"{\"n\""}}`, `{"id":"a","function":{"name":"f","arguments":":1}"}}`,
			`{"id":"b","function":{"name":"f","arguments":"{\"n\":2}"}}`, `{"id":"b","function":{"name":"f","arguments":""}}`,
		},
	} {
		var stream strings.Builder
		for _, part := range parts {
			stream.WriteString(event(`{"tool_calls":[` + part + `]}`))
		}
		reply, err := reason(t, stream.String()+"data: [DONE]\n\n")
		want := []engine.Call{{ID: "a", Name: "f", Arguments: `{"n":1}`}, {ID: "b", Name: "f", Arguments: `{"n":2}`}}
		if err != nil || !slices.Equal(reply.Message.Calls, want) {
			t.Errorf("%s: got %+v, %v", name, reply.Message.Calls, err)
		}
	}
}

func speak(t *testing.T, contentType, body string) (rate int, err error) {
	how := oai.Speech{Formats: []string{"pcm"}}
	err = replay(t, contentType, body).Speak(t.Context(), how, "Hi.", func(a engine.Audio) error { rate = a.Rate; return nil })
	return rate, err
}

func TestSpeechGoesByWhatCameNotByWhatWasAsked(t *testing.T) {
	mp3, err := os.ReadFile("../double/tone.mp3")
	if err != nil {
		t.Fatal(err)
	}
	wav := string(audio.WAV(make([]int16, 100), 16000))
	for _, c := range []struct {
		contentType, body string
		rate              int
	}{
		{"audio/pcm", wav, 16000},
		{"application/octet-stream", string(mp3), 22050},
		{"application/octet-stream", "\x00\x00", 24000},
		{"Audio/L16; codec=pcm; rate=8000", "\xff\xfb\x00\x00", 8000},
	} {
		if rate, err := speak(t, c.contentType, c.body); rate != c.rate || err != nil {
			t.Errorf("%s: got %d Hz, %v; want %d Hz", c.contentType, rate, err, c.rate)
		}
	}
}

func TestWhatIsNotSpeechIsNeverPlayed(t *testing.T) {
	for _, contentType := range []string{"text/html", "audio/ogg", "audio/mpeg", "audio/wav", "application/octet-stream", "audio/pcm;rate=0", "audio/pcm;channels=many"} {
		rate, err := speak(t, contentType, "OggS and other bytes")
		if _ = enginetest.WantError(t, err, engine.Unavailable, "Acme"); rate != 0 {
			t.Errorf("%s was played", contentType)
		}
	}
}

func TestTranscriptionLimits(t *testing.T) {
	c := replay(t, "application/json", `{"status":"ok"}`)
	_, err := c.Transcribe(t.Context(), "m", "", make([]int16, engine.ListenRate))
	_ = enginetest.WantError(t, err, engine.Unavailable, "cannot be read")
	_, err = c.Transcribe(t.Context(), "m", "", make([]int16, 13*60*engine.ListenRate))
	_ = enginetest.WantError(t, err, engine.Refused, "12 minutes")
}
