package bench

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/internal/audio"
	"github.com/voiceagent/voiceagent/internal/double"
	"github.com/voiceagent/voiceagent/internal/producttest"
	"github.com/voiceagent/voiceagent/internal/pulsetest"
	"github.com/voiceagent/voiceagent/internal/synth"
	"github.com/voiceagent/voiceagent/internal/testenv"
)

// BenchmarkFirstAndLastWords plays every clip, in real time, and checks the
// audio whose transcript reached the model.
func BenchmarkFirstAndLastWords(b *testing.B) {
	b.Run("talk", func(b *testing.B) {
		clips := readClips(b)
		received := make([][][]int16, len(clips))
		var wg sync.WaitGroup
		slots := make(chan struct{}, 8)
		for i, c := range clips {
			server, turns := newListener(b)
			p := producttest.New(b).WithOpenRouter(server)
			slots <- struct{}{}
			wg.Go(func() {
				defer func() { <-slots }()
				var heard []string
				for _, e := range producttest.Events(b, p.Try("talk", "--json", "--in", c.path).Out, "heard") {
					heard = append(heard, e.Text)
				}
				received[i] = turns.audioOf(strings.Join(heard, " "))
			})
		}
		wg.Wait()
		reportIntact(b, clips, received)
	})

	b.Run("chromium", func(b *testing.B) {
		clips := readClips(b)
		server, turns := newListener(b)
		card := pulsetest.Start(b)
		p := producttest.New(b).WithOpenRouter(server)
		p.Browser(nil, card.Env()...).SetMicrophone("granted")
		p.Run("session", "start")
		var received [][][]int16
		for _, c := range clips {
			card.Microphone.Say(slices.Concat(synth.Silence(300*time.Millisecond), c.samples, synth.Silence(1400*time.Millisecond)), rate)
			received = append(received, turns.audioOf(turns.unseen(server)))
		}
		reportIntact(b, clips, received)
	})
}

// A listener transcribes each request as its number, so that a turn's text tells which audio it was made from.
type listener struct {
	mu       sync.Mutex
	requests [][]int16
	seen     int // the user's messages that unseen has returned
}

func newListener(b *testing.B) (*double.Server, *listener) {
	l := &listener{}
	return double.New(b, double.Config{
		Transcribe: func(samples []int16) string {
			l.mu.Lock()
			defer l.mu.Unlock()
			l.requests = append(l.requests, samples)
			return strconv.Itoa(len(l.requests) - 1)
		},
		Speak: func(string) ([]int16, int) { return synth.Silence(20 * time.Millisecond), rate },
	}), l
}

// unseen returns what the model has been told since the last call.
func (l *listener) unseen(server *double.Server) string {
	chats := server.Requests(double.Chat)
	if len(chats) == 0 {
		return ""
	}
	var turns []string
	for _, m := range chats[len(chats)-1].Conversation.Messages {
		if m.Role == "user" {
			turns = append(turns, strings.Fields(m.Text)...)
		}
	}
	turns, l.seen = turns[l.seen:], len(turns)
	return strings.Join(turns, " ")
}

func (l *listener) audioOf(text string) (parts [][]int16) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for number := range strings.FieldsSeq(text) {
		n, _ := strconv.Atoi(number) // the double wrote it
		parts = append(parts, l.requests[n])
	}
	return parts
}

// reportIntact counts a clip as intact if the audio covers its labelled speech.
// The labels can be late, so where it does not, Whisper must hear the same first
// and last word in the audio as in the whole clip.
func reportIntact(b *testing.B, clips []clip, received [][][]int16) {
	whisper := testenv.Transcriber(b)
	covered, intact := 0, 0
	for i, c := range clips {
		parts := received[i]
		if len(parts) == 0 {
			b.Errorf("%s was not heard", c.name)
			continue
		}
		last := parts[len(parts)-1]
		start, end := locate(parts[0], c.samples), locate(last, c.samples)+audio.Duration(len(last), rate)
		if start <= c.start && end >= c.end {
			covered, intact = covered+1, intact+1
			continue
		}
		got, want := edgeWords(b, whisper, slices.Concat(parts...)), edgeWords(b, whisper, c.samples)
		finding := fmt.Sprintf("%s: %v to %v of %v to %v, with the edge words %q of %q", c.name, start, end, c.start, c.end, got, want)
		if got != want {
			b.Error(finding)
			continue
		}
		b.Log(finding)
		intact++
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(len(clips)), "clips")
	b.ReportMetric(float64(covered), "cover-labels")
	b.ReportMetric(float64(intact), "intact")
}

func edgeWords(b *testing.B, whisper engine.Transcriber, samples []int16) string {
	transcript, err := whisper.Transcribe(b.Context(), samples)
	if err != nil {
		b.Fatal(err)
	}
	words := testenv.Words(transcript.Text)
	if len(words) == 0 {
		b.Errorf("Whisper hears nothing in %v of audio", audio.Duration(len(samples), rate))
		return ""
	}
	return words[0] + " … " + words[len(words)-1]
}

const envelopeStep = 10 * time.Millisecond

// locate returns where part starts in whole. It matches their loudness over
// time, which survives Opus and noise suppression.
func locate(part, whole []int16) time.Duration {
	p, w := envelope(part), envelope(whole)
	best, bestScore := 0, 0.0
	for offset := -len(p); offset < len(w); offset++ {
		var score float64
		for i := max(0, -offset); i < min(len(p), len(w)-offset); i++ {
			score += p[i] * w[i+offset]
		}
		if score > bestScore {
			best, bestScore = offset, score
		}
	}
	return time.Duration(best) * envelopeStep
}

func envelope(samples []int16) (levels []float64) {
	for frame := range slices.Chunk(samples, audio.Count(envelopeStep, rate)) {
		var power float64
		for _, s := range frame {
			power += float64(s) * float64(s)
		}
		levels = append(levels, math.Sqrt(power))
	}
	return levels
}
