package voice_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/internal/synth"
	"github.com/voiceagent/voiceagent/voice"
)

// Whatever the user, the device and the stages do, in whatever order, the
// session comes back to listening, keeps a well-formed history, and never plays
// a reply that the user has taken the floor from.
func TestRandomEventOrders(t *testing.T) {
	blip, fan := synth.Voice(90*ms, -26), synth.Fan(2500*ms, -36)
	rapid.Check(t, func(t *rapid.T) {
		rapid.SyncTest(t, func(t *rapid.T) {
			delay := func(name string, most int) time.Duration {
				return time.Duration(rapid.IntRange(0, most).Draw(t, name)) * 10 * ms
			}
			faults := func(name string) func(int) error {
				return failOn(errBroken, rapid.SliceOfN(rapid.IntRange(0, 12), 0, 2).Draw(t, name)...)
			}
			r := newRig()
			r.listenDelay, r.thinkDelay, r.sayDelay = delay("listen", 90), delay("think", 90), delay("say", 90)
			r.toolTime, r.clauseLength = delay("tool", 150), 400*ms
			r.listenErr, r.sayErr = faults("listen faults"), faults("say faults")
			modelFault, toolRounds := faults("model faults"), rapid.SliceOfN(rapid.IntRange(0, 8), 0, 4).Draw(t, "tool rounds")
			r.answer = func(round int, _ engine.Request) step {
				s := step{text: fmt.Sprintf("Round %d begins. Round %d ends.", round, round), err: modelFault(round)}
				if slices.Contains(toolRounds, round) {
					s.calls = []string{"click", []string{"click", "ask"}[round%2]}
				}
				return s
			}
			if rapid.Bool().Draw(t, "drafts") {
				r.config.Local, r.config.Draft = local{r}, true
			}
			router := routed(r)
			r.config.Progress = func(string) string { return "Working." }
			r.start()
			defer func() { _ = r.stop() }()

			for i := range rapid.IntRange(1, 8).Draw(t, "actions") {
				switch action := rapid.SampledFrom([]string{
					"speak", "speak", "answer", "blip", "fan", "type", "interrupt", "mute", "unmute", "aloof", "attentive", "deaf", "perform",
					"Mm-hm.", "Scroll", "Decline", "Read", "Hey, why?", "Is it whether and",
				}).Draw(t, "action"); action {
				default:
					r.say(action)
				case "aloof", "attentive":
					router.aloof.Store(action == "aloof")
				case "deaf":
					router.deaf.Store(true)
					time.Sleep(delay("deaf", 100))
					router.deaf.Store(false)
				case "perform":
					go func() {
						_ = r.Perform(t.Context(), func(context.Context, voice.Output) error { return nil })
					}()
				case "speak":
					r.say(fmt.Sprint("Spoken ", i))
				case "answer":
					r.say("Yes")
				case "blip":
					r.utter("", blip)
				case "fan":
					r.utter("", fan)
				case "type":
					if err := r.Send(fmt.Sprint("Typed ", i)); err != nil {
						t.Fatal(err)
					}
				case "interrupt":
					r.Interrupt()
				case "mute":
					r.Mute(true)
				case "unmute":
					r.Mute(false)
				}
				time.Sleep(delay("wait", 250))
			}

			if !r.rests() {
				t.Fatalf("stuck after %v", r.states())
			}
			r.Mute(false)
			router.aloof.Store(false)
			r.utter("The last word", utterance)
			if rested, err := r.rests(), r.stop(); !rested || err != nil {
				t.Fatalf("stuck after %v: %v", r.states(), err)
			}
			heard := eventsOf[voice.Heard](r)
			answered := len(heard) > 0 && strings.HasSuffix(heard[len(heard)-1].Turn, "The last word")
			if refused := r.listenErr(r.listens-1) != nil || r.listenErr(r.listens-2) != nil; !answered && !refused {
				t.Fatalf("the session no longer hears: %v", r.states())
			}
			for _, violation := range r.watch.violations {
				t.Error(violation)
			}
			for _, req := range r.requests {
				checkHistory(t, req.Messages)
			}
		})
	})
}

// A watcher notes any audio or tool that comes when it must not.
type watcher struct {
	state      voice.State
	turn       string // the latest to be committed
	cancelled  int    // the model's rounds below this one belong to replies that were broken into
	violations []string
}

func (w *watcher) event(r *rig, e voice.Event) {
	switch e := e.(type) {
	case voice.StateChanged:
		if w.state = e.State; e.State == voice.Capturing && len(r.queue) > 0 {
			w.violations = append(w.violations, "audio stayed queued when the user took the floor")
		}
	case voice.Heard:
		if !e.Answer {
			w.turn = e.Turn
		}
	case voice.Said:
		if e.Heard != e.Text {
			w.cancelled = max(w.cancelled, lastRound(e.Text)+1)
		}
	case voice.ToolStarted:
		if w.state == voice.Capturing || w.state == voice.Listening {
			w.violations = append(w.violations, "a tool started while "+string(w.state))
		}
	}
}

func (w *watcher) play(r *rig, samples []int16) {
	if w.state == voice.Capturing || w.state == voice.Listening {
		w.violations = append(w.violations, "audio was played while "+string(w.state))
	}
	if samples[0] <= clauseBase || r.speech != nil {
		return
	}
	text := r.clauses[samples[0]-clauseBase-1]
	if round := lastRound(text); round >= 0 && (round < w.cancelled || !strings.HasSuffix(lastQuestion(r.requests[round]), w.turn)) {
		w.violations = append(w.violations, "a cancelled reply was played: "+text)
	}
}

func lastQuestion(req engine.Request) (text string) {
	for _, m := range req.Messages {
		if m.Role == engine.RoleUser {
			text = m.Text
		}
	}
	return text
}

// lastRound returns the round that wrote the end of text, or -1.
func lastRound(text string) int {
	round := -1
	_, _ = fmt.Sscanf(text[max(0, strings.LastIndex(text, "Round ")):], "Round %d", &round)
	return round
}

func checkHistory(t *rapid.T, messages []engine.Message) {
	var unanswered []engine.Call
	for i, m := range messages {
		switch {
		case m.Role == engine.RoleTool && (len(unanswered) == 0 || unanswered[0].ID != m.CallID):
			t.Fatalf("message %d answers no call: %+v", i, messages)
		case m.Role == engine.RoleTool:
			unanswered = unanswered[1:]
		case len(unanswered) > 0, m.Text == "" && len(m.Calls) == 0, i > 0 && m.Role == messages[i-1].Role:
			t.Fatalf("message %d is out of place: %+v", i, messages)
		default:
			unanswered = m.Calls
		}
	}
	if len(unanswered) > 0 || messages[0].Role != engine.RoleUser {
		t.Fatalf("ill-formed: %+v", messages)
	}
}
