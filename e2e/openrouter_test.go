package e2e

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/voiceagent/voiceagent/internal/browsertest"
	"github.com/voiceagent/voiceagent/internal/double"
	"github.com/voiceagent/voiceagent/internal/producttest"
	"github.com/voiceagent/voiceagent/internal/pulsetest"
	"github.com/voiceagent/voiceagent/internal/testenv"
)

// A tone stands for a sentence, so that the speaker's recording shows which were played, and for how long.
type tone struct {
	hertz  float64
	length time.Duration
}

func speakTones(tones map[string]tone) func(string) ([]int16, int) {
	const odd = 44100 // not the speaker's rate
	return func(text string) ([]int16, int) {
		t, ok := tones[text]
		if !ok {
			t = tone{3000, 300 * time.Millisecond}
		}
		return double.Tone(t.hertz, t.length, odd), odd
	}
}

func TestOpenRouterAnswersAboutThePageAndCanBeInterrupted(t *testing.T) {
	const question, answer, story, unheard = "What time does the bakery open?", "It opens at **seven**.", "Once upon a time there was a baker.", "He baked."
	var heard atomic.Value
	server := double.New(t, double.Config{
		Quirks:        double.OddWrites | double.UsageRepeatsFinish,
		TokenInterval: 10 * time.Millisecond,
		Transcribe:    func([]int16) string { return heard.Load().(string) },
		Chat: func(c double.Conversation) double.Reply {
			switch last := c.Last(); {
			case strings.HasSuffix(last.Text, question):
				return double.Use("snapshot", "{}")
			case last.Role == "tool" && strings.Contains(last.Text, "Open from seven"):
				return double.Say(answer + " Come early.")
			case strings.HasSuffix(last.Text, "Tell me a story."):
				return double.Say("Gladly. " + story + " " + unheard)
			default:
				return double.Say("Okay.")
			}
		},
		Speak: speakTones(map[string]tone{
			"It opens at seven.": {500, time.Second}, "Come early.": {700, time.Second},
			"Gladly.": {900, time.Second}, story: {1100, 60 * time.Second}, unheard: {1300, 5 * time.Second}, "Okay.": {1500, time.Second},
		}),
	})
	p := producttest.New(t).WithOpenRouter(server)
	spoken := map[string][]int16{}
	for _, text := range []string{question, "Tell me a story.", "Wait, stop, that is enough for now."} {
		spoken[text] = testenv.Speech(t, text)
	}
	r := newRoom(t, p)
	say := func(text string) {
		heard.Store(text)
		r.say(spoken[text])
	}
	played := func(hertz float64) time.Duration { return pulsetest.ToneLength(r.speaker.Samples(), hertz, rate) }
	r.Open(servePage(t, "<title>Bakery</title><h1>Bakery</h1><p>Open from seven every day.</p>"))
	popup := r.start()
	browsertest.Eventually(t, "warm connections", func() bool { return len(server.Requests(double.KeyCheck)) > 1 })

	say(question)
	popup.WaitText("Come early.")
	browsertest.Eventually(t, "the answer's end", func() bool { return played(700) > 900*time.Millisecond })
	waitState(popup, "Listening")
	popup.CheckLooks("popup-openrouter")
	if popup.Text("#heard") != question || popup.Text("#reply strong") != "seven" {
		t.Errorf("the popup shows %q", popup.Text("body"))
	}
	sent := server.Requests(double.Transcription)
	if got := transcribe(t, sent[len(sent)-1].Samples); testenv.WordErrorRate(question, got) > 0.35 {
		t.Errorf("the audio that reached the transcriber says %q", got)
	}
	for _, hertz := range []float64{500, 700} {
		// On a busy machine the card skips, and each skip's click counts toward every pitch.
		if got := played(hertz); got < 850*time.Millisecond || got > 1700*time.Millisecond {
			t.Errorf("the %v Hz sentence played for %v, want a second", hertz, got)
		}
	}

	say("Tell me a story.")
	browsertest.Eventually(t, "the story", func() bool { return played(1100) > 700*time.Millisecond })
	say("Wait, stop, that is enough for now.")
	browsertest.Eventually(t, "the answer to the interruption", func() bool { return played(1500) > 900*time.Millisecond })
	waitState(popup, "Listening")
	if played(1100) > 20*time.Second || played(1300) > 2*time.Second {
		t.Errorf("the story went on for %v, and its end for %v", played(1100), played(1300))
	}
	chats := server.Requests(double.Chat)
	history := chats[len(chats)-1].Conversation.Messages
	told := slices.IndexFunc(history, func(m double.Message) bool { return strings.HasPrefix(m.Text, "Gladly.") })
	if told < 0 || strings.Contains(history[told].Text, "baker") {
		t.Errorf("the model should see only the part of the story that was heard: %+v", history)
	}
}

func TestAFailureShowsAndSoundsAndTheSessionGoesOn(t *testing.T) {
	var turns atomic.Int32
	server := double.New(t, double.Config{Transcribe: func([]int16) string { return fmt.Sprintf("Turn %d.", turns.Load()) }})
	p := producttest.New(t).WithOpenRouter(server)
	speech := testenv.Speech(t, "Hello there")
	r := newRoom(t, p)
	popup := r.start()

	server.Fail(double.Chat, double.NoCredit)
	r.say(speech)
	popup.WaitText("credit")
	browsertest.Eventually(t, "the cue", func() bool { return len(sounding(r.speaker.Samples())) > 0 })
	waitState(popup, "Listening")
	popup.CheckLooks("popup-no-credit")

	p.Run("session", "mute")
	waitState(popup, "Muted")
	r.say(speech)
	p.Run("session", "unmute")
	waitState(popup, "Listening")
	turns.Add(1)
	r.say(speech)
	popup.WaitText("Hello there.")
	chats := server.Requests(double.Chat)
	if got := chats[len(chats)-1].Conversation.Last().Text; got != "Turn 0.\nTurn 1." || strings.Contains(popup.Text("body"), "credit") {
		t.Errorf("the model was asked %q, and the popup shows %q", got, popup.Text("body"))
	}

	// Locking everything to this machine must not leave a session talking to the cloud.
	p.Run("config", "set", "privacy.local_only", "true")
	popup.WaitText("not set up")
	browsertest.Eventually(t, "the microphone's release", func() bool { return !r.card.Microphone.InUse() })
}
