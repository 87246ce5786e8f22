// Package busy tests the built program while other processes want every core. Run it alone.
package busy

import (
	"fmt"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/voiceagent/voiceagent/internal/audio"
	"github.com/voiceagent/voiceagent/internal/browsertest"
	"github.com/voiceagent/voiceagent/internal/double"
	"github.com/voiceagent/voiceagent/internal/producttest"
	"github.com/voiceagent/voiceagent/internal/pulsetest"
	"github.com/voiceagent/voiceagent/internal/testenv"
)

func TestMain(m *testing.M) { producttest.Main(m) }

const (
	recordingRate = 48000

	replyPilot   pulsetest.Pilot = 9000
	witnessPilot pulsetest.Pilot = 11000
)

var story = []string{
	"The keeper climbed the stairs at dusk and lit the great lamp.",
	"Far out at sea a small boat turned toward the harbour.",
	"All night long the wind threw rain against the glass.",
	"He wrote down every ship that passed and the hour of its passing.",
	"By morning the storm had blown itself out over the moor.",
	"So he boiled an egg and slept soundly until noon.",
}

func TestTheReplyIsUnbrokenWhileEveryCoreIsBusy(t *testing.T) {
	script, length := tellStory(t)
	server := double.New(t, script)
	p := producttest.New(t).WithOpenRouter(server)
	card := pulsetest.StartOnOneClock(t)
	card.AddRoomEcho()
	// The browser feeds the card from a thread of ordinary priority, and by default only
	// 25 ms ahead. The card then skips at random, which no echo canceller can follow.
	browser := p.Browser(map[string]any{"audio-buffer-size": "4096"}, card.Env()...)
	browser.SetMicrophone("granted")
	p.Run("session", "start")
	playWitness(browser)
	speaker := card.Speaker.Record(recordingRate)

	stop := occupyCores(t)
	p.Send("Tell me a story.")
	states := statesOfReply(t, p)
	stop()

	if !slices.Equal(states, []string{"speaking", "listening"}) {
		t.Errorf("the states were %v", states)
	}
	for _, request := range server.Requests(double.Transcription) {
		t.Errorf("at %v, it took its own echo for the user", request.Time.Sub(speaker.Start()))
	}

	heard := len(speaker.Samples())
	browsertest.Eventually(t, "the last of the reply to sound", func() bool { return len(speaker.Samples()) > heard+recordingRate/2 })
	recorded := speaker.Samples()
	reply, gaps := replyPilot.Find(recorded, recordingRate)
	_, skips := witnessPilot.Find(recorded, recordingRate)
	var skipped time.Duration
	for _, gap := range gaps {
		if slices.ContainsFunc(skips, func(skip pulsetest.Span) bool { return covers(skip, gap) }) {
			skipped += gap.To - gap.From
		} else {
			t.Errorf("the reply has a gap of %v", gap)
		}
	}
	t.Logf("the reply of %v sounded for %v, and the sound card skipped %v of that: %v", length, reply, skipped, skips)
	if skipped > length/4 {
		t.Errorf("the sound card skipped %v, so the run shows nothing", skipped)
	}
	if played := reply.To - reply.From - skipped; played < length-length/50 {
		t.Errorf("only %v of the reply's %v was played", played, length)
	}
}

// tellStory scripts a provider that answers anything with the story, in a real voice.
func tellStory(t *testing.T) (script double.Config, length time.Duration) {
	spoken := map[string][]int16{}
	for _, sentence := range story {
		speech := audio.Resample(testenv.Speech(t, sentence), audio.MicrophoneRate, audio.SpeakerRate)
		spoken[sentence] = replyPilot.Under(speech, audio.SpeakerRate)
		length += audio.Duration(len(speech), audio.SpeakerRate)
	}
	return double.Config{
		Transcribe: func([]int16) string { return "" },
		Chat:       func(double.Conversation) double.Reply { return double.Say(strings.Join(story, " ")) },
		Speak: func(text string) (samples []int16, rate int) {
			for _, sentence := range story {
				if strings.Contains(text, sentence) {
					samples = append(samples, spoken[sentence]...)
				}
			}
			return samples, audio.SpeakerRate
		},
	}, length
}

// playWitness has the browser play a pilot that passes through none of the product's
// code. A gap that is in it too was made further on, by the browser's mixer or the card.
// It is not played in a tab, where sound would make the agent wait for its wake phrase.
func playWitness(browser *browsertest.Browser) {
	browser.Attach(browsertest.Origin+"/offscreen/").Eval(fmt.Sprintf(`{
		const context = globalThis.witness = new AudioContext();
		const tone = new OscillatorNode(context, {frequency: %v});
		tone.connect(new GainNode(context, {gain: %v})).connect(context.destination);
		tone.start();
		context.resume();
	}`, witnessPilot, pulsetest.PilotLevel), nil)
}

// covers allows for the two pilots' fading at different moments of a window.
func covers(skip, gap pulsetest.Span) bool {
	const slack = 10 * time.Millisecond
	return skip.From-slack <= gap.From && gap.To <= skip.To+slack
}

// occupyCores starts a spinning process for each core. They end with the test's process at the latest.
func occupyCores(t *testing.T) (stop func()) {
	var spinners []*exec.Cmd
	for range runtime.NumCPU() {
		spinner := exec.CommandContext(t.Context(), "sh", "-c", `while kill -0 $PPID; do :; done`)
		if err := spinner.Start(); err != nil {
			t.Fatal(err)
		}
		spinners = append(spinners, spinner)
	}
	return func() {
		for _, spinner := range spinners {
			_ = spinner.Process.Kill() // one that has ended is reported below
			_ = spinner.Wait()
			if state := spinner.ProcessState; state.Exited() {
				t.Errorf("a spinner ended early, with %v", state)
			} else {
				t.Logf("a spinner used %v", state.UserTime()+state.SystemTime())
			}
		}
	}
}

// statesOfReply returns the states from the reply's first sound until the agent listens again.
func statesOfReply(t *testing.T, p *producttest.Product) (states []string) {
	browsertest.Eventually(t, "the reply", func() bool { return p.Status().State == "speaking" })
	states = []string{"speaking"}
	browsertest.Eventually(t, "its end", func() bool {
		states = slices.Compact(append(states, p.Status().State))
		return states[len(states)-1] == "listening"
	})
	return states
}
