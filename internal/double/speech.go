package double

import (
	"cmp"
	_ "embed"
	"fmt"
	"math"
	"net/http"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/voiceagent/voiceagent/internal/audio"
)

// MP3Rate is the sample rate of the double's MP3 speech.
const MP3Rate = 22050

// Half a second at 440 Hz, made with sox and lame.
//
//go:embed tone.mp3
var toneMP3 []byte

// Tone returns a sine wave at three tenths of full scale.
func Tone(hertz float64, d time.Duration, rate int) []int16 {
	samples := make([]int16, audio.Count(d, rate))
	for i := range samples {
		samples[i] = audio.Quantize(0.3 * math.Sin(2*math.Pi*hertz*float64(i)/float64(rate)))
	}
	return samples
}

var speechFields = schema{
	"model!":          filled,
	"input!":          filled,
	"voice":           filled,
	"response_format": oneOf("pcm", "mp3", "wav"),
	"speed":           number,
	"instructions":    text,
	"stream_format":   oneOf("audio"),
}

func checkSpeech(x *exchange) *refusal {
	var body struct{ Model, Input, Voice string }
	if refused := x.readJSON(speechFields.with(x.rules.speech), &body); refused != nil {
		return refused
	}
	x.record.Text, x.record.Voice = body.Input, body.Voice
	if refused := x.findModel(body.Model); refused != nil {
		return refused
	}
	m, format := x.model, x.speechFormat()
	switch {
	case x.config.Service == OpenRouter && format == "wav":
		return violate("response_format must be mp3 or pcm")
	case len(m.Voices) > 0 && body.Voice == "":
		return violate("%s needs a voice", m.ID)
	case len(m.Voices) > 0 && !slices.Contains(m.Voices, body.Voice) && x.config.Service == OpenRouter:
		return violate("%s has no voice %q", m.ID, body.Voice).withStatus(http.StatusBadGateway)
	case len(m.Voices) > 0 && !slices.Contains(m.Voices, body.Voice):
		return violate("%s has no voice %q", m.ID, body.Voice)
	case m.MaxInput > 0 && utf8.RuneCountInString(body.Input) > m.MaxInput:
		return violate("the input is over %d characters", m.MaxInput)
	case len(m.Formats) > 0 && !slices.Contains(m.Formats, format):
		return refuse("%s only supports response_format=%q. Got %q.", m.ID, m.Formats[0], format)
	}
	return nil
}

func (x *exchange) speechFormat() string {
	format, _ := x.record.Fields["response_format"].(string)
	if x.config.Service == OpenRouter || len(x.model.Formats) == 0 {
		return cmp.Or(format, "pcm")
	}
	return cmp.Or(format, x.model.Formats[0])
}

func answerSpeech(x *exchange) {
	samples, rate := Tone(440, 500*time.Millisecond, audio.SpeakerRate), audio.SpeakerRate
	if x.config.Speak != nil {
		samples, rate = x.config.Speak(x.record.Text)
	}
	if asked, ok := x.record.Fields["sample_rate"].(float64); ok {
		samples, rate = audio.Resample(samples, rate, int(asked)), int(asked)
	}
	contentType, body := x.encodeSpeech(samples, rate)
	x.w.Header().Set("Content-Type", contentType)
	if x.fault.breaks == empty {
		return
	}
	sizes := []int{rate / 10 * 2}
	if x.has(OddWrites) {
		sizes = []int{4063, 1697, 1, 3}
	}
	for n := 0; len(body) > 0 && !x.fault.due(n); n++ {
		if n > 0 {
			x.wait(x.config.AudioInterval)
		}
		size := min(len(body), sizes[n%len(sizes)])
		x.send(body[:size])
		body = body[size:]
	}
	x.strike()
}

func (x *exchange) encodeSpeech(samples []int16, rate int) (contentType string, body []byte) {
	switch format := x.speechFormat(); {
	case format == "mp3":
		return "audio/mpeg", toneMP3
	case format == "wav":
		return "audio/wav", audio.WAV(samples, rate)
	case x.has(BarePCM):
		return "audio/pcm", audio.Bytes(samples)
	case x.has(Stereo):
		var both []int16
		for _, s := range samples {
			both = append(both, s, s)
		}
		return fmt.Sprintf("audio/pcm;rate=%d;channels=2", rate), audio.Bytes(both)
	default:
		return fmt.Sprintf("audio/pcm;rate=%d;channels=1", rate), audio.Bytes(samples)
	}
}
