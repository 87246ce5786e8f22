package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/voiceagent/voiceagent/internal/audio"
	"github.com/voiceagent/voiceagent/internal/double"
	"github.com/voiceagent/voiceagent/internal/testenv"
)

// A kind is what a sound at the speaker was.
type kind int

const (
	filler kind = iota // or a cue
	wholeAnswer
	halfAnswer
)

// pitches lie above those of any cue.
var pitches = map[kind]float64{wholeAnswer: 3000, halfAnswer: 3600, filler: 4200}

// kindOf goes by the reply that has most of the text's words.
func kindOf(text string) kind {
	words := testenv.Words(text)
	for kind, reply := range map[kind]string{wholeAnswer: wholeReply, halfAnswer: halfReply} {
		foreign := slices.DeleteFunc(slices.Clone(words), func(w string) bool { return slices.Contains(testenv.Words(reply), w) })
		if 2*len(foreign) < len(words) && !isChatter(words) {
			return kind
		}
	}
	return filler
}

// isChatter reports whether words, such as "On it", could be a filler's though a reply has them too.
func isChatter(words []string) bool {
	const common = " it is on the and that was one of "
	return !slices.ContainsFunc(words, func(w string) bool { return !strings.Contains(common, " "+w+" ") })
}

type sound struct {
	span
	kind kind
}

// audible is the least amplitude that counts as sound: -40 dBFS.
const audible = 0.01

// tonesIn returns the double's speech in a recording of the speaker.
func tonesIn(speaker []int16) (sounds []sound) {
	const click = 20 * time.Millisecond // an edge sounds briefly at every pitch
	for kind, hertz := range pitches {
		for _, s := range stretches(pitchLevels(speaker, hertz), pitchStep, 3*audible, 0) {
			if s.length() > click {
				sounds = append(sounds, sound{s, kind})
			}
		}
	}
	slices.SortFunc(sounds, func(a, b sound) int { return cmp.Compare(a.from, b.from) })
	return sounds
}

// speechIn returns a real voice's speech in a recording of the speaker. Whisper tells what it said.
func speechIn(t testing.TB, speaker []int16) (sounds []sound) {
	const breath = 300 * time.Millisecond
	whisper := testenv.Transcriber(t)
	for _, s := range stretches(envelopeOf(speaker, audio.SpeakerRate), envelopeStep, audible, breath) {
		samples := audio.Resample(s.widened(breath/2).of(speaker, audio.SpeakerRate), audio.SpeakerRate, rate)
		transcript, err := whisper.Transcribe(t.Context(), samples)
		must(t, err)
		sounds = append(sounds, sound{s, kindOf(transcript.Text)})
	}
	return sounds
}

// An outcome is how one clip fared.
type outcome struct {
	Clip    string `json:"clip"`
	PauseMS int64  `json:"pause_ms,omitempty"`

	// MS runs from the end of speech to the whole answer or, for an interruption,
	// from its start to the quiet. It is nil if that never came.
	MS     *int64 `json:"ms"`
	CutOff bool   `json:"cut_off,omitempty"`

	ModelRequests      int      `json:"model_requests"`
	SpeechSeconds      float64  `json:"speech_seconds"`
	TranscribedSeconds float64  `json:"transcribed_seconds"`
	SynthesizedWords   int      `json:"synthesized_words"`
	Requests           []string `json:"requests"` // each with its time from the end of speech
}

// score finds a trial's answer among the speaker's sounds. The user was cut off
// if part of the question was answered aloud, or if the agent began to speak before their last word.
// What sounds before the model was asked, which is timed from the clip's start, answers an earlier question.
func score(t trial, asked time.Duration, sounds []sound) outcome {
	o := outcome{Clip: t.name, PauseMS: t.pause.Milliseconds()}
	spoken, lastWord := t.spoken(), t.at+t.words[len(t.words)-1].core
	for _, s := range sounds {
		switch {
		case s.from < spoken.from || s.from >= t.until:
		case s.kind == halfAnswer || s.from < lastWord:
			o.CutOff = true
		case s.kind == wholeAnswer && s.from > t.at+asked && o.MS == nil:
			o.MS = new((s.from - spoken.to).Milliseconds())
		}
	}
	return o
}

// charge adds what a trial cost.
func (o *outcome) charge(p *provider, trial int) {
	spoken := p.tape.trials[trial].spoken()
	o.SpeechSeconds = spoken.length().Seconds()
	requests := slices.Concat(p.during(trial, double.Transcription), p.during(trial, double.Chat), p.during(trial, double.Speech))
	slices.SortFunc(requests, func(a, b double.Request) int { return a.Time.Compare(b.Time) })
	for _, r := range requests {
		at, what := p.timeOf(r.Time), r.Text
		switch r.Route {
		case double.Transcription:
			o.TranscribedSeconds += audio.Duration(len(r.Samples), rate).Seconds()
			what = p.tape.transcribe(r.Samples, at)
		case double.Chat:
			o.ModelRequests++
			what = r.Conversation.Last().Text
		default:
			o.SynthesizedWords += len(strings.Fields(r.Text))
		}
		o.Requests = append(o.Requests, fmt.Sprintf("%+d ms %s: %.160s", (at-spoken.to).Milliseconds(), r.Route, what))
	}
}
