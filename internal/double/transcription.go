package double

import (
	"bytes"
	"io"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/voiceagent/voiceagent/internal/audio"
)

// TranscriptionCost is what OpenRouter charges here for a second of audio, in dollars.
const TranscriptionCost = 0.0001

var transcriptionFields = schema{
	"model!":          filled,
	"language":        matching(`^[a-z]{2}$`),
	"response_format": oneOf("json", "verbose_json"),
	"temperature":     anything,
	"prompt":          text,
}

func checkTranscription(x *exchange) *refusal {
	read := x.readForm
	if x.config.Service == OpenRouter && strings.HasPrefix(x.r.Header.Get("Content-Type"), "application/json") {
		read = x.readInlineAudio
	}
	file, format, refused := read()
	if refused != nil {
		return refused
	}
	decode := map[string]func(io.Reader, audio.Sink) error{"wav": audio.ReadWAV, "mp3": audio.ReadMP3}[format]
	if decode == nil {
		return violate("the audio's format is %q; this double decodes wav and mp3", format)
	}
	var samples []int16
	rate := audio.MicrophoneRate
	err := decode(bytes.NewReader(file), func(more []int16, at int) error {
		samples, rate = append(samples, more...), at
		return nil
	})
	if err != nil {
		return violate("%v", err)
	}
	if len(samples) < rate/10 {
		return violate("Audio file is too short. Minimum audio length is 0.1 seconds.")
	}
	x.record.Samples = audio.Resample(samples, rate, audio.MicrophoneRate)
	model, _ := x.record.Fields["model"].(string)
	return x.findModel(model)
}

func (x *exchange) readForm() (file []byte, format string, _ *refusal) {
	if err := x.r.ParseMultipartForm(maxBody); err != nil {
		return nil, "", unreadable(err)
	}
	x.record.Fields = obj{}
	for name, values := range x.r.MultipartForm.Value {
		x.record.Fields[name] = values[0]
	}
	if err := object(transcriptionFields)(x.record.Fields); err != nil {
		return nil, "", unreadable(err)
	}
	part, header, err := x.r.FormFile("file")
	if err != nil {
		return nil, "", unreadable(err)
	}
	defer part.Close()
	if file, err = io.ReadAll(part); err != nil {
		return nil, "", unreadable(err)
	}
	return file, strings.TrimPrefix(path.Ext(header.Filename), "."), nil
}

func (x *exchange) readInlineAudio() (file []byte, format string, _ *refusal) {
	var body struct {
		Audio struct {
			Data   []byte
			Format string
		} `json:"input_audio"`
	}
	refused := x.readJSON(transcriptionFields.with(schema{
		"input_audio!": object(schema{"data!": filled, "format!": filled}),
		"provider":     object(schema{"options": anyObject}),
	}), &body)
	return body.Audio.Data, body.Audio.Format, refused
}

func answerTranscription(x *exchange) {
	samples, words := x.record.Samples, ""
	switch {
	case x.fault.breaks == empty:
	case x.config.Transcribe != nil:
		words = x.config.Transcribe(samples)
	case slices.Max(samples) > 0:
		words = "Hello."
	}
	// Whisper servers put a space before the first word.
	body := obj{"text": " " + words}
	if x.config.Service == OpenRouter {
		seconds := audio.Duration(len(samples), audio.MicrophoneRate).Seconds()
		body["usage"] = obj{"seconds": seconds, "cost": seconds * TranscriptionCost}
	}
	x.sendJSON(http.StatusOK, body)
}
