package faults

import (
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/voiceagent/voiceagent/internal/audio"
	"github.com/voiceagent/voiceagent/internal/browsertest"
	"github.com/voiceagent/voiceagent/internal/double"
	"github.com/voiceagent/voiceagent/internal/protocol"
	"github.com/voiceagent/voiceagent/internal/synth"
)

const (
	cutOff = "cut off"
	missed = "missed"
)

// A situation is a state of the conversation.
type situation struct {
	name string
	told string // what the notice and the voice then say, if anything was lost

	// enter brings it about, and returns a check of what the model is told in the first turn after the recovery.
	enter func(*desk) (check func(told string))
}

var situations = []situation{
	{"listening", "", func(*desk) func(string) { return nil }},
	{"capturing", missed, func(d *desk) func(string) {
		d.words.Store(d.numbered(mumble + " %d."))                      // so the words are still lost if a slow machine strikes late
		browsertest.Eventually(d, "speech to be noticed", func() bool { // a new echo canceller can smother it
			d.talkOn()
			return browsertest.Within(5*time.Second, func() bool { s := d.product.Status().State; return s == "capturing" || s == "transcribing" })
		})
		return nil
	}},
	{"transcribing", missed, func(d *desk) func(string) {
		words := d.numbered(mumble + " %d.")
		d.insist(words, func() bool { return d.count(words) > 0 })
		d.awaitState("transcribing")
		return d.neverMentions(words)
	}},
	{"thinking", cutOff, func(d *desk) func(string) {
		words := d.numbered(ponder + " %d.")
		d.product.Send(words)
		browsertest.Eventually(d, "the model to be asked", func() bool { return d.count(words) > 0 })
		return d.neverMentions(words)
	}},
	{"clicking", cutOff, func(d *desk) func(string) {
		clicks, words := d.count("/more"), d.numbered(press+" More for item %d.")
		d.product.Send(words)
		browsertest.Eventually(d, "the click", func() bool { return d.count("/more") > clicks })
		return func(told string) {
			_, since, _ := strings.Cut(told, words)
			if n := d.count("/more") - clicks; n != 1 || !strings.Contains(since, "click") {
				d.Errorf("after %d clicks, the model is told %q", n, since)
			}
		}
	}},
	{"approval", cutOff, func(d *desk) func(string) {
		words := d.numbered(press + " Send for item %d.")
		d.product.Send(words)
		asked := d.await("the question", func(s protocol.Status) bool { return s.Approval != nil }).Approval
		return func(told string) {
			_, since, _ := strings.Cut(told, words)
			if d.count("/sent") > 0 || d.product.Status().Approval != nil || strings.Contains(since, "Done: click") {
				d.Errorf("after %q, %d messages were sent, and the model is told %q", asked.Question, d.count("/sent"), since)
			}
		}
	}},
	{"speaking", cutOff, func(d *desk) func(string) {
		d.product.Send(d.numbered(recite + " poem %d."))
		d.awaitState("speaking")
		return nil
	}},
}

// talkOn speaks in the background, for long enough to be cut off.
func (d *desk) talkOn() {
	var talking sync.WaitGroup
	d.Cleanup(talking.Wait)
	talking.Go(func() { d.card.Microphone.Say(synth.Voice(1200*time.Millisecond, -20), audio.MicrophoneRate) })
}

func (d *desk) neverMentions(words string) func(string) {
	return func(told string) {
		if strings.Contains(told, words) {
			d.Errorf("%q was taken up again", words)
		}
	}
}

// survive kills a part, and returns the status once the session hears again, and how long that took.
func (d *desk) survive(v victim) (protocol.Status, time.Duration) {
	d.Helper()
	openings := func() int { return strings.Count(d.product.Log(), "microphone opened") }
	before, killed := openings(), time.Now()
	v.kill(d)
	d.words.Store("")
	browsertest.Eventually(d, "the microphone to reopen after losing the "+v.name, func() bool { return openings() > before })
	status := d.await("the session", func(s protocol.Status) bool { return s.State != "starting" && s.State != "off" })
	took := time.Since(killed)
	d.letGo()
	if status.Problem != nil || status.Approval != nil || !strings.Contains(status.Notice, "had to restart") {
		d.Errorf("after losing the %s, it shows %+v and %+v", v.name, status, status.Problem)
	}
	return status, took
}

// killInEverySituation returns how long each recovery took.
func killInEverySituation(d *desk) (times []time.Duration) {
	d.restart()
	const first = "Tell me about walrus 100."
	d.product.Send(first)
	chat := d.await("an answer", func(s protocol.Status) bool { return s.ReplyHTML != "" && s.State == "listening" }).Resumption.Chat
	d.awaitStored(answerTo(first))

	for i, s := range situations {
		if i > 0 {
			d.restart()
		}
		for _, v := range victims {
			check := s.enter(d)
			d.awaitWorkerKnows()
			asked, spoken := len(d.provider.Requests(double.Chat)), len(d.provider.Requests(double.Speech))
			status, took := d.survive(v)
			d.Logf("%s, %s: back in %v", s.name, v.name, took.Round(time.Millisecond))
			times = append(times, took)

			if !strings.Contains(status.Notice, s.told) || status.Resumption.Chat != chat {
				d.Errorf("it shows %q, in the chat %+v", status.Notice, status.Resumption)
			}
			if s.told == cutOff { // one who is still talking is not talked over
				browsertest.Eventually(d, "an apology", func() bool {
					return slices.ContainsFunc(d.provider.Requests(double.Speech)[spoken:], func(r double.Request) bool { return strings.Contains(r.Text, s.told) })
				})
			}
			d.awaitState("listening")
			d.awaitBadge("on")
			if n := len(d.provider.Requests(double.Chat)) - asked; n > 0 {
				d.Errorf("the model was asked %d times with nothing said", n)
			}
			told := d.converse()
			if !strings.Contains(told, first) {
				d.Errorf("the chat's start is forgotten: %.200q", told)
			}
			if check != nil {
				check(told)
			}
		}
	}
	return times
}

func TestASessionOutlivesAnyPartInAnyState(t *testing.T) {
	t.Parallel()
	d := newDesk(t, nil)
	killInEverySituation(d)

	// Nothing of the extension is left to recover from this, but the microphone must close.
	d.signal(syscall.SIGKILL, d.extensionIDs()...)
	d.awaitRelease()
}
