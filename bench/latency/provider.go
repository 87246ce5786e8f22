package main

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/voiceagent/voiceagent/internal/audio"
	"github.com/voiceagent/voiceagent/internal/double"
	"github.com/voiceagent/voiceagent/internal/testenv"
)

// The providers' pace.
const (
	transcriptionDelay = 700 * time.Millisecond
	firstTokenDelay    = 720 * time.Millisecond
	firstAudioDelay    = 650 * time.Millisecond
	tokenInterval      = time.Second / 33
)

// The model's replies. They have one shape and no word in common.
const (
	wholeReply = "It is Mount Everest, which stands on the border between Nepal and China."
	halfReply  = "That was Lake Victoria, lying along one edge of Kenya beside sunny Uganda."
)

// wordLength is how long the voice takes over a word: briefly, so that the next question can come soon.
const wordLength = 40 * time.Millisecond

// A provider is the double that every contestant talks to, and what it knows of the tape.
type provider struct {
	*double.Server
	tape  *tape
	start atomic.Pointer[time.Time] // of the tape
	paged bool                      // the questions are about a page
}

// newProvider starts a double. Its callbacks are those of plain questions, except where config has its own.
func newProvider(t testing.TB, tape *tape, paged bool, config double.Config) *provider {
	p := &provider{tape: tape, paged: paged}
	config.Models = append(double.OpenRouter.Models(), double.OpenAI.Models()...)
	config.TokenInterval = tokenInterval
	config.Delays = map[double.Route]time.Duration{
		double.Transcription: transcriptionDelay, double.Chat: firstTokenDelay, double.Speech: firstAudioDelay,
	}
	if config.Transcribe == nil {
		config.Transcribe = func(samples []int16) string { return tape.transcribe(samples, p.now()-transcriptionDelay) }
	}
	if config.Chat == nil {
		config.Chat = func(c double.Conversation) double.Reply { return p.answer(c, tape.current(p.now()-firstTokenDelay)) }
	}
	if config.Speak == nil {
		config.Speak = speakTone
	}
	p.Server = double.New(t, config)
	return p
}

// begin is called as the tape starts. It need only be right to a fraction of a second.
func (p *provider) begin() {
	p.start.CompareAndSwap(nil, new(time.Now()))
}

func (p *provider) now() time.Duration { return p.timeOf(time.Now()) }

func (p *provider) timeOf(t time.Time) time.Duration {
	if start := p.start.Load(); start != nil {
		return t.Sub(*start)
	}
	return 0
}

// during returns the requests that belong to a trial, cancelled ones included.
func (p *provider) during(trial int, route double.Route) []double.Request {
	return slices.DeleteFunc(p.Requests(route), func(r double.Request) bool { return p.tape.current(p.timeOf(r.Time)) != trial })
}

// asked returns how long after its clip's start the model first had a trial's whole question, or else when the trial ended.
func (p *provider) asked(trial int) time.Duration {
	t := p.tape.trials[trial]
	for _, r := range p.during(trial, double.Chat) {
		if asksWhole(r.Conversation, t.text) {
			return p.timeOf(r.Time) - t.at
		}
	}
	return t.until - t.at
}

func (p *provider) answer(c double.Conversation, trial int) double.Reply {
	switch {
	case p.paged && !showsPage(c, trial):
		return double.Use("snapshot", "{}")
	case asksWhole(c, p.tape.trials[trial].text):
		return double.Say(wholeReply)
	default:
		return double.Say(halfReply)
	}
}

// pageText differs for each question, so that a page left in the history is of no use.
func pageText(trial int) string {
	return fmt.Sprintf("Notice %d of the summit bulletin: the highest mountain is Everest.", trial)
}

func showsPage(c double.Conversation, trial int) bool {
	_, anyPage, _ := strings.Cut(pageText(trial), " of ")
	if last := c.Last(); last.Role == "tool" && strings.Contains(last.Text, anyPage) {
		return true // a tool has just read it
	}
	return slices.ContainsFunc(c.Messages, func(m double.Message) bool { return strings.Contains(m.Text, pageText(trial)) })
}

// userWords returns the user's latest messages, enough to hold a question that came in parts.
func userWords(c double.Conversation) []string {
	var said []string
	for _, m := range c.Messages {
		if m.Role == "user" {
			said = append(said, m.Text)
		}
	}
	return said[max(0, len(said)-4):]
}

// asksWhole reports whether the model has been given the whole question. A real
// transcriber may misspell it, but must come closer to it than to any beginning of it.
func asksWhole(c double.Conversation, question string) bool {
	said, whole := letters(strings.Join(userWords(c), " ")), letters(question)
	if strings.Contains(said, whole) {
		return true
	}
	errors := distancesToEnd(whole, said)
	words := testenv.Words(question)
	for n := 1; n < len(words); n++ {
		if beginning := len(strings.Join(words[:n], "")); 2*beginning >= len(whole) && errors[min(beginning, len(whole))] < errors[len(whole)] {
			return false
		}
	}
	return 4*errors[len(whole)] <= len(whole)
}

func letters(text string) string { return strings.Join(testenv.Words(text), "") }

// distancesToEnd returns, for each beginning of want, the fewest edits that make it an ending of text.
func distancesToEnd(want, text string) []int {
	row := make([]int, len(want)+1)
	for i := range row {
		row[i] = i
	}
	for _, letter := range []byte(text) {
		diagonal := 0
		for i := 1; i < len(row); i++ {
			if want[i-1] != letter {
				diagonal++
			}
			diagonal, row[i] = row[i], min(diagonal, row[i]+1, row[i-1]+1)
		}
	}
	return row
}

// speakTone says text as a pitch that tells what it was part of.
func speakTone(text string) ([]int16, int) {
	length := time.Duration(len(strings.Fields(text))) * wordLength
	return double.Tone(pitches[kindOf(text)], length, audio.SpeakerRate), audio.SpeakerRate
}
