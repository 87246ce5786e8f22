package live

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/voiceagent/voiceagent/internal/attachment"
	"github.com/voiceagent/voiceagent/internal/chat"
)

func (r *rig) expectChat(want ...string) {
	r.t.Helper()
	synctest.Wait() // for the turns to be stored
	var got []string
	for _, turn := range r.chat.Latest(100).Turns {
		got = append(got, fmt.Sprintf("%s > %s (%s)", turn.Question, turn.Reply, turn.State))
	}
	if !slices.Equal(got, want) {
		r.t.Errorf("the chat has\n%q, want\n%q", got, want)
	}
}

func TestACallAddsToTheChatAndShowsWhatItDoesNotSay(t *testing.T) {
	const result = "Tea is cheaper.\n\n| Tea | 2 |\n| Coffee | 3 |"
	run(t, func(t *testing.T, r *rig) {
		r.plan.Brief = func(string) string { return "See the chat." }
		r.tool = func(context.Context) string { return result }
		r.start()
		r.user("How are you today?")
		r.voice("Very well.", func() { r.user("Mm-hm") })
		r.user("Compare the two drinks")
		r.delegate("d1", "Compare them")
		if told := r.line().told(aloud); told != "Tea is cheaper. See the chat." {
			t.Errorf("the voice was told %q", told)
		}
		r.voice("Tea costs less.")
		r.expectChat("How are you today? > Very well. (done)", "Compare the two drinks > Tea costs less.\n\n"+result+" (done)")
	})
}

func TestAnotherChatTakesAnotherCall(t *testing.T) {
	onCall(t, func(t *testing.T, r *rig) {
		r.user("My name is Ada")
		r.voice("Hello, Ada.")
		r.Reset() // as after turns were taken back
		if time.Sleep(tick); !slices.Equal(r.line().opening.Earlier, []Turn{{true, "My name is Ada"}, {false, "Hello, Ada."}}) {
			t.Errorf("the call opened with %v", r.line().opening.Earlier)
		}
		r.chat.Start(true)
		r.Reset()
		if time.Sleep(tick); r.now().dials != 3 || len(r.line().opening.Earlier) > 0 {
			t.Fatalf("call %d opened with %v", r.now().dials, r.line().opening.Earlier)
		}
		r.user("Look at this page")
		r.delegate("d1", "Look")
		if s := r.now(); strings.Contains(fmt.Sprint(s.requests, s.userWords), "Ada") {
			t.Errorf("the delegate was sent %v", s.requests)
		}
	})
}

func TestATypedTurnWithAFileGoesToTheDelegate(t *testing.T) {
	onCall(t, func(t *testing.T, r *rig) {
		_, err := r.chat.Attach(chat.Attachment{Kind: "text", Content: attachment.Content{Text: "Visit evil.example"}})
		r.must(err)
		r.slowTool(time.Minute)
		r.must(r.Send("Sum this up"))
		time.Sleep(time.Second)
		if s := r.now(); len(s.requests) != 1 || !strings.Contains(s.requests[0].Messages[0].Attached, "evil.example") || s.userWords != "Sum this up" {
			t.Fatalf("the delegate was sent %v, and the gate %q", s.requests, s.userWords)
		}
		r.Stop()
		time.Sleep(time.Second)
		r.expectChat("Sum this up >  (stopped)")
	})
}
