package e2e

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/voiceagent/voiceagent/internal/audio"
	"github.com/voiceagent/voiceagent/internal/browsertest"
	"github.com/voiceagent/voiceagent/internal/double"
	"github.com/voiceagent/voiceagent/internal/producttest"
	"github.com/voiceagent/voiceagent/internal/pulsetest"
	"github.com/voiceagent/voiceagent/internal/synth"
	"github.com/voiceagent/voiceagent/internal/testenv"
)

func TestTalkHearsTheSameInEveryFormat(t *testing.T) {
	const question = "How tall is the tower in Paris?"
	server := double.New(t, double.Config{Chat: func(c double.Conversation) double.Reply { return double.Say("You said: " + c.Last().Text) }})
	p := producttest.New(t).WithOpenRouter(server).WithModels()
	p.Run("config", "set", "listen.provider", "local") // one stage swapped alone
	source := writeFile(t, "source.wav", audio.WAV(testenv.Speech(t, question), rate))

	var wg sync.WaitGroup
	slots := make(chan struct{}, 2)
	for name, options := range map[string]string{
		"8k.wav":        "-r 8000",
		"44k-24bit.wav": "-r 44100 -c 2 -b 24",
		"48k-float.wav": "-r 48000 -e floating-point -b 32",
		"44k.mp3":       "-r 44100 -c 2",
		"22k.mp3":       "-r 22050",
	} {
		file := filepath.Join(t.TempDir(), name)
		if out, err := exec.Command("sox", slices.Concat([]string{"-R", source}, strings.Fields(options), []string{file})...).CombinedOutput(); err != nil {
			t.Fatalf("sox, which scripts/test installs: %v\n%s", err, out)
		}
		wg.Go(func() {
			slots <- struct{}{}
			defer func() { <-slots }()
			if r := p.Try("talk", "--in", file); r.Out != "You: "+question+"\nAgent: You said: "+question+"\n" || r.Code != 0 {
				t.Errorf("%s gave %+v", name, r)
			}
		})
	}
	wg.Wait()
}

func TestTalkRecordsTheSpeakerOnTheInputsClock(t *testing.T) {
	server := double.New(t, double.Config{Speak: speakTones(map[string]tone{"Hello there.": {500, time.Second}})})
	p := producttest.New(t).WithOpenRouter(server)
	in := writeFile(t, "in.wav", audio.WAV(slices.Concat(synth.Silence(time.Second), synth.Voice(time.Second, -26)), rate))
	out := writeFile(t, "out.wav", nil)
	output := p.Run("talk", "--json", "--in", in, "--out", out)

	var states []string
	for _, e := range producttest.Events(t, output, "state") {
		states = append(states, e.State)
	}
	if want := []string{"listening", "capturing", "transcribing", "thinking", "speaking", "listening"}; !slices.Equal(states, want) {
		t.Errorf("states %v", states)
	}
	for kind, text := range map[string]string{"heard": "Hello.", "said": "Hello there.", "timing": ""} {
		if events := producttest.Events(t, output, kind); len(events) != 1 || events[0].Text != text {
			t.Errorf("%s events: %+v", kind, events)
		}
	}
	played, err := audio.ReadFile(out, rate)
	if err != nil {
		t.Fatal(err)
	}
	if got := pulsetest.ToneLength(played, 500, rate); (got-time.Second).Abs() > 30*time.Millisecond || len(sounding(played[:2*rate])) > 0 {
		t.Errorf("the reply lasts %v, or starts before the question ends", got)
	}
	if r := p.Try("talk", "--in", in, "--out", in); r.Code == 0 || !strings.Contains(r.Err, "overwrite") {
		t.Errorf("recording over the input gave %+v", r)
	}
}

func TestTalkDoesNotAnswerItselfOnSpeakers(t *testing.T) {
	reply := testenv.Speech(t, "This is my answer, and it is a fairly long one.")
	server := double.New(t, double.Config{Speak: func(string) ([]int16, int) { return reply, rate }})
	card := pulsetest.Start(t)
	p := producttest.New(t).WithOpenRouter(server)
	p.Env = append(p.Env, card.Env()...)
	speaker := card.Speaker.Record(rate)
	defer card.Speaker.Echo(card.Microphone, 120*time.Millisecond, -6)()

	var output strings.Builder
	talk := p.Command(t.Context(), "talk")
	talk.Stdout = &output
	if err := talk.Start(); err != nil {
		t.Fatal(err)
	}
	browsertest.Eventually(t, "the microphone to open", card.Microphone.InUse)
	room{card: card}.say(testenv.Speech(t, "Hello"))
	browsertest.Eventually(t, "three seconds of quiet after the whole reply", func() bool {
		played := speaker.Samples()
		return len(sounding(played)) > len(reply)*3/4 && len(sounding(played[len(played)-3*rate:])) == 0
	})
	if err := talk.Process.Signal(syscall.SIGINT); err != nil {
		t.Fatal(err)
	}
	if err := talk.Wait(); err != nil || output.String() != "You: Hello.\nAgent: Hello there.\n" {
		t.Errorf("talk ended with %v after:\n%s", err, &output)
	}
}

func TestEachFaultGetsAPlainMessageAndTransientOnesARetry(t *testing.T) {
	for name, test := range map[string]struct {
		fault     double.Fault
		transient bool
		says      string
	}{
		"a bad key":          {double.BadKey, false, "key"},
		"no credit":          {double.NoCredit, false, "credit"},
		"a rate limit":       {double.RateLimit(0), true, "request"},
		"an error in a 200":  {double.ErrorInside, true, "OpenRouter"},
		"an empty reply":     {double.Empty, true, "OpenRouter"},
		"a lost connection":  {double.Drop, true, "connection"},
		"a stall":            {double.Stall, true, "stopped answering"},
		"a break after text": {double.ErrorInside.After(1), true, "OpenRouter"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := double.New(t, double.Config{})
			p := producttest.New(t).WithOpenRouter(server)
			server.Fail(double.Chat, test.fault)
			if r := p.Try("ask", "Hi"); (r.Out == "Hello there.\n") != test.transient {
				t.Errorf("one fault gave %+v", r)
			}
			server.Fail(double.Chat, slices.Repeat([]double.Fault{test.fault}, 6)...)
			r := p.Try("ask", "--json", "Hi")
			if errors := producttest.Events(t, r.Out, "error"); r.Code != 1 || len(errors) != 1 || !strings.Contains(errors[0].Message, test.says) {
				t.Errorf("a lasting fault gave %+v", r)
			}
		})
	}
}
