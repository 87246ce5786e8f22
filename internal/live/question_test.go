package live

import (
	"strings"
	"testing"
	"time"

	"github.com/voiceagent/voiceagent/internal/synth"
)

func TestWhatAnswersAQuestion(t *testing.T) {
	const yes = "Yes, send."
	for name, c := range map[string]struct {
		play func(*rig)
		want string
	}{
		"the user, after it": {func(r *rig) {
			r.voice(mailQuestion)
			r.user(yes)
		}, yes},
		"the user, after it in slightly other words": {func(r *rig) {
			r.voice("I'm about to send this to Ada at example dot com. Say yes, send, or say no.")
			r.user("Hmm.")
			r.user("No.")
		}, "No."},
		"the user, again, after speaking too soon": {func(r *rig) {
			start := r.clock()
			r.voice(mailQuestion)
			r.sound(speechSound())
			r.part(yes, start)
			r.turnDone("user", yes)
			r.voice("Please answer again.")
			r.user(yes)
		}, yes},
		"the user, after it in the voice's own words": {func(r *rig) {
			r.voice("Shall I send it to ada@example.com?")
			r.user(yes)
		}, yes},
		"the user, once a question that left the recipient out has been put again": {func(r *rig) {
			r.voice("Shall I send it?")
			r.user(yes)
			if told := r.line().told(aloud); strings.Count(told, mailQuestion) == 2 {
				r.voice(mailQuestion)
			}
			r.user(yes)
		}, yes},
		"the user, again, where the service gives no times": {func(r *rig) {
			r.voice(mailQuestion)
			r.untimedYes()
			r.voice("Please answer again.")
			r.untimedYes()
		}, yes},
		"not, where it gives no times, what the voice has said too": {func(r *rig) {
			r.voice(mailQuestion)
			r.untimedYes()
			r.voice("Please say yes, send, again.")
			r.voice("Go on.")
			r.untimedYes()
		}, "unanswered"},
		"not, where it gives no times, two echoes": {func(r *rig) {
			r.voice(mailQuestion)
			r.untimedYes()
			r.untimedYes()
		}, "unanswered"},
		"not the first half of a sentence": {func(r *rig) {
			r.voice(mailQuestion)
			start := r.clock()
			r.sound(speechSound())
			r.part(yes, start)
			r.delegate("d1", "Send it")
			time.Sleep(time.Second)
			r.turnDone("user", "Yes, send it to Bob instead.")
		}, "unanswered"},
		"not a yes to a question whose sound was cut off": {func(r *rig) {
			r.voice(mailQuestion, func() { r.event("output_audio_buffer.cleared", obj{}) })
			r.user(yes)
		}, "unanswered"},
		"not a yes to the recipient's words in another order": {func(r *rig) {
			r.voice(strings.Replace(mailQuestion, "ada@example", "example@ada", 1))
			r.user(yes)
		}, "unanswered"},
		"not the user, before it": {func(r *rig) {
			r.user(yes)
			r.voice(mailQuestion)
		}, "unanswered"},
		"not its echo": {func(r *rig) { r.voice(mailQuestion, func() { r.user(yes) }) }, "unanswered"},
		"not speech that began during it": {func(r *rig) {
			start := r.clock() + 500
			r.voice(mailQuestion)
			r.sound(speechSound())
			r.part(yes, start)
			r.turnDone("user", yes)
		}, "unanswered"},
		"not a transcript of speech that the microphone did not hear": {func(r *rig) {
			r.voice(mailQuestion, func() { r.sound(speechSound(), synth.Silence(time.Second)) })
			r.sound(synth.Silence(time.Second))
			r.part(yes, r.clock())
			r.turnDone("user", yes)
		}, "unanswered"},
		"not the voice model, nor that one's echo": {func(r *rig) {
			r.voice(mailQuestion)
			r.voice(yes, func() { r.user(yes) })
		}, "unanswered"},
		"not a transcript with no time": {func(r *rig) {
			r.voice(mailQuestion)
			r.sound(speechSound())
			r.turnDone("user", yes)
		}, "unanswered"},
		"not a delegation": {func(r *rig) {
			r.voice(mailQuestion)
			r.sound(speechSound())
			r.delegate("d1", yes)
		}, "unanswered"},
		"not a yes to another recipient": {func(r *rig) {
			r.voice(strings.Replace(mailQuestion, "ada", "bob", 1))
			r.user(yes)
		}, "unanswered"},
		"not a yes to a question that was never played": {func(r *rig) {
			r.turnDone("assistant", mailQuestion)
			r.user(yes)
		}, "unanswered"},
		"not a yes that comes too late": {func(r *rig) {
			r.voice(mailQuestion)
			time.Sleep(16 * time.Second)
			r.user(yes)
		}, "unanswered"},
		"not a yes after other talk": {func(r *rig) {
			r.voice(mailQuestion)
			r.user("Should I invite Bob as well?")
			r.user(yes)
		}, "unanswered"},
		"not a yes on a new call that has yet to put it": {func(r *rig) {
			r.voice(mailQuestion)
			r.signal(Lost{})
			r.user(yes)
		}, "unanswered"},
		"a yes on a new call that has put it": {func(r *rig) {
			r.voice(mailQuestion)
			r.signal(Lost{})
			r.voice(strings.TrimPrefix(r.line().told(aloud), questionLead))
			r.user(yes)
		}, yes},
	} {
		t.Run(name, func(t *testing.T) {
			onCall(t, func(t *testing.T, r *rig) {
				outcome := r.ask()
				c.play(r)
				if time.Sleep(time.Minute); outcome() != c.want {
					t.Errorf("the outcome is %q, want %q", outcome(), c.want)
				}
			})
		})
	}
}

// untimedYes is the user's approval, from a service that does not say when it began.
func (r *rig) untimedYes() {
	r.sound(speechSound())
	r.turnDone("user", "Yes, send.")
}

func TestAUserWhoseVoiceCannotAnswerHearsWhatToDo(t *testing.T) {
	for name, play := range map[string]func(*rig){
		"it is never put": func(*rig) { time.Sleep(askingTime + tick) },
		"it is never put in full": func(r *rig) {
			for range maxSetbacks + 1 {
				r.voice("Shall I?")
				r.user("Yes, send.")
			}
		},
		"each answer may be an echo": func(r *rig) {
			for range maxSetbacks + 1 {
				r.voice(mailQuestion)
				r.untimedYes()
			}
		},
	} {
		onCall(t, func(t *testing.T, r *rig) {
			outcome := r.ask()
			if play(r); outcome() != "unanswered" || !strings.HasSuffix(r.line().told(aloud), useTheButtons) {
				t.Errorf("%s: the outcome is %q, and the voice was told %q", name, outcome(), r.line().told(aloud))
			}
		})
	}
}

func TestAnAnswerIsNoNewTask(t *testing.T) {
	onCall(t, func(t *testing.T, r *rig) {
		r.user("Send my mail to Ada")
		outcome := r.ask()
		r.voice(mailQuestion)
		r.user("Yes, send.")
		r.delegate("d1", "The user agreed, so send it")
		if time.Sleep(5 * time.Second); outcome() != "Yes, send." || len(r.now().requests) > 0 {
			t.Errorf("the outcome is %q, with %d tasks", outcome(), len(r.now().requests))
		}
	})
}

func TestStopEndsATaskThatIsAsking(t *testing.T) {
	onCall(t, func(t *testing.T, r *rig) {
		r.slowTool(time.Minute)
		r.user("Send my mail to Ada")
		r.delegate("d1", "Send it")
		outcome := r.ask()
		r.voice(mailQuestion)
		r.user("Stop.")
		if time.Sleep(2 * time.Minute); outcome() != "Stop." || strings.Contains(r.line().told(aloud), "Finished") {
			t.Errorf("the outcome is %q, and the voice was told %q", outcome(), r.line().told(aloud))
		}
	})
}
