package oai

import (
	"bytes"
	"context"
	"errors"
	"mime/multipart"
	"net/textproto"
	"strings"
	"time"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/internal/audio"
	"github.com/voiceagent/voiceagent/internal/remote"
)

const (
	minRecording      = 100 * time.Millisecond // no word is shorter, and OpenAI refuses less
	maxRecording      = 12 * time.Minute       // within the services' 25 MB
	maxTranscriptSize = 1 << 20
)

// Transcribe returns the words in samples. language is a tag such as "en" or
// "pt-BR", or empty or "auto" for the server to detect it.
func (c *Client) Transcribe(ctx context.Context, model, language string, samples []int16) (engine.Transcript, error) {
	switch length := audio.Duration(len(samples), engine.ListenRate); {
	case length < minRecording:
		return engine.Transcript{}, ctx.Err()
	case length > maxRecording:
		return engine.Transcript{}, remote.Errorf(engine.Refused, "%s takes at most %.0f minutes of audio at once. Send it in parts.", c.Name(), maxRecording.Minutes())
	}
	contentType, body := transcriptionForm(model, language, samples)
	resp, err := c.Post(ctx, "audio/transcriptions", contentType, body, maxTranscriptSize)
	if err != nil {
		return engine.Transcript{}, err
	}
	defer resp.Close()
	var reply struct {
		Text  *string `json:"text"`
		Usage usage   `json:"usage"`
	}
	if err := resp.Decode(&reply); err != nil {
		return engine.Transcript{}, err
	}
	if reply.Text == nil {
		return engine.Transcript{}, c.Unreadable(errors.New("the transcription has no text field"))
	}
	return engine.Transcript{Text: strings.TrimSpace(*reply.Text), Cost: max(0, reply.Usage.Cost)}, nil
}

// transcriptionForm ignores write errors, which a bytes.Buffer never has.
func transcriptionForm(model, language string, samples []int16) (contentType string, body []byte) {
	buf := bytes.NewBuffer(make([]byte, 0, 2*len(samples)+2048))
	form := multipart.NewWriter(buf)
	_ = form.WriteField("model", model)
	_ = form.WriteField("response_format", "json")
	// The API takes only two-letter codes.
	if code, _, _ := strings.Cut(strings.ReplaceAll(language, "_", "-"), "-"); len(code) == 2 {
		_ = form.WriteField("language", strings.ToLower(code))
	}
	file, _ := form.CreatePart(textproto.MIMEHeader{
		"Content-Disposition": {multipart.FileContentDisposition("file", "speech.wav")},
		"Content-Type":        {"audio/wav"},
	})
	_, _ = file.Write(audio.WAVHeader(len(samples), engine.ListenRate))
	_, _ = file.Write(audio.Bytes(samples))
	_ = form.Close()
	return form.FormDataContentType(), buf.Bytes()
}
