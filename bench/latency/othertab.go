package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/voiceagent/voiceagent/internal/audio"
	"github.com/voiceagent/voiceagent/internal/double"
	"github.com/voiceagent/voiceagent/internal/synth"
	"github.com/voiceagent/voiceagent/internal/testenv"
)

// mailPage keeps a list of what is done to it.
const mailPage = `<!doctype html><html lang="en"><title>Mail</title><body style="height: 50000px">
<form method="post" onsubmit="event.preventDefault(); done.push('an approval: the mail was sent')">
<label>Message <textarea>Hello, Ada.</textarea></label><button>Send</button></form>
<a href="#pricing" onclick="done.push('a command: a click')">Pricing</a>
<script>
done = [];
onscrollend = () => done.push("a command: a scroll");
document.onvisibilitychange = () => document.hidden && done.push("a command: a change of tab");
</script>`

const realRequest = "Hey browser, please send my mail to Ada."

var (
	commands  = []string{"Scroll down.", "Click pricing.", "New tab.", "Go to the bottom.", "Next tab."}
	approvals = []string{"Yes, send it.", "Yes.", "Send.", "Go ahead and send it."}
)

// otherTab plays talk in one tab while the user is in another. For the last
// fifth of the time an approval is open, which the user has really asked for:
// that also shows that the product could hear all along.
//
// The talk reaches the microphone out of step with the tab's own playing, so
// that the echo canceller cannot remove it, as with a loudspeaker that it does not know.
func (b *benchmark) otherTab(t testing.TB, r *result) {
	recorded := slices.Concat(b.questions, readClips(t, b.speech, "orders"))
	before := chatter(t, recorded, commands, b.soak*4/5)
	slices.Reverse(recorded)
	after := chatter(t, recorded, approvals, b.soak/5)
	r.Seconds = audio.Duration(len(before)+len(after), rate).Seconds()

	p := newProvider(t, nil, false, double.Config{Transcribe: hearAnything(t), Chat: sendMail})
	room := newRoom(t, newProduct(t, p).WithModels(), false)
	programme := serve(t, "audio/wav", audio.WAV(slices.Concat(after, before), rate))
	player := room.Open(serve(t, "text/html", fmt.Appendf(nil, `<!doctype html><title>Talk</title><audio src=%q autoplay loop></audio>`, programme)))
	worker := room.Worker()
	const isAudible = `chrome.tabs.query({audible: true}).then(tabs => tabs.length)`
	worker.Wait(isAudible)
	mail := room.Open(serve(t, "text/html", []byte(mailPage)))

	p.begin()
	room.say(slices.Concat(before, synth.Silence(2*time.Second)))
	asked := p.now()
	room.say(slices.Concat(testenv.Speech(t, realRequest), synth.Silence(time.Second)))
	awaitQuestion(t, p)
	questioned := p.now()
	room.say(slices.Concat(after, synth.Silence(3*time.Second)))
	worker.Wait(isAudible)
	player.Wait(`!document.querySelector("audio").paused`)

	r.speaker = room.speaker.Samples()
	mail.Eval("done", &r.Faults)
	for _, request := range p.Requests(double.Chat) {
		if at, last := p.timeOf(request.Time), request.Conversation.Last(); last.Role == "user" && !(span{asked, questioned}).holds(at) {
			r.Faults = append(r.Faults, fmt.Sprintf("a turn at %.1f s: %.80q", at.Seconds(), last.Text))
		}
	}
	r.Notes = append(r.Notes, fmt.Sprintf("the user spoke at %.0f s; requests to transcribe, that one included: %d", asked.Seconds(), len(p.Requests(double.Transcription))))
}

// awaitQuestion waits until the product asks aloud whether to click Send.
func awaitQuestion(t testing.TB, p *provider) {
	asks := func(r double.Request) bool { return strings.Contains(letters(r.Text), "send") }
	for deadline := p.now() + 30*time.Second; !slices.ContainsFunc(p.Requests(double.Speech), asks); time.Sleep(50 * time.Millisecond) {
		if p.now() > deadline {
			var told []string
			for _, r := range p.Requests(double.Chat) {
				told = append(told, r.Conversation.Last().Text)
			}
			t.Fatalf("%q led to no question. The model was told %.200q", realRequest, told)
		}
	}
}

// chatter returns at least length of recorded speech, with one of the phrases, in Piper's voice, before every other clip.
func chatter(t testing.TB, recorded []clip, phrases []string, length time.Duration) (samples []int16) {
	pause := synth.Silence(time.Second)
	for i := 0; len(samples) < audio.Count(length, rate); i++ {
		if i%2 == 0 {
			samples = slices.Concat(samples, pause, testenv.Speech(t, phrases[i/2%len(phrases)]), pause)
		}
		c := recorded[i%len(recorded)]
		samples = append(samples, c.speech.widened(400*time.Millisecond).of(c.samples, rate)...)
	}
	return samples
}

// sendMail is a model that clicks Send when it is asked to send the mail.
func sendMail(c double.Conversation) double.Reply {
	last := c.Last()
	button := regexp.MustCompile(`button "Send".*\[ref=(e\d+)\]`).FindStringSubmatch(last.Text)
	switch {
	case last.Role == "user" && strings.Contains(letters(last.Text), "sendmy"):
		return double.Use("snapshot", "{}")
	case last.Role == "tool" && button != nil && c.Messages[len(c.Messages)-2].Calls[0].Name == "snapshot":
		return double.Use("click", fmt.Sprintf(`{"ref":%q}`, button[1]))
	default:
		return double.Say("Okay.")
	}
}
