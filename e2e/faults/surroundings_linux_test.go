package faults

import (
	"fmt"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/voiceagent/voiceagent/internal/browsertest"
	"github.com/voiceagent/voiceagent/internal/chatgpttest"
	"github.com/voiceagent/voiceagent/internal/double"
	"github.com/voiceagent/voiceagent/internal/livetest"
	"github.com/voiceagent/voiceagent/internal/producttest"
	"github.com/voiceagent/voiceagent/internal/protocol"
)

func TestRarerFaults(t *testing.T) {
	t.Parallel()
	backend := chatgpttest.New(t, chatgpttest.Config{})
	service := livetest.New(t, backend, func(words string) livetest.Reply { return livetest.Reply{Say: answerTo(words)} })
	d := newDesk(t, func(p *producttest.Product) {
		p.Env = append(p.Env, backend.Env()...)
		backend.SignIn(p.Home)
	})
	for _, c := range []struct {
		name string
		run  func(*desk)
	}{
		{"starting", aStartThatIsCutShortEndsInTheOpen},
		{"muted", aMutedSessionStaysMuted},
		{"asleep", aSleepingSessionStaysAsleep},
		{"crash loop", aCrashLoopEndsWithTheMicrophoneClosed},
		{"no host", aHostThatCannotStartEndsTheSessionForGood},
		{"hung host", aStopHoldsThoughTheHostNeverHeardIt},
		{"private", aPrivateChatGivesWayToAnother},
		{"client", aClientIsToldAndRepeatsNothing},
		{"network", theNetworkDropsAndReturns},
		{"stall", aProviderStallsInMidStream},
		{"sleep", theMachineSleepsAndWakes},
		{"call", func(d *desk) { aCallIsPlacedAgain(d, service) }},
	} {
		t.Run(c.name, func(t *testing.T) {
			d.TB = t
			d.restart()
			c.run(d)
		})
	}
}

func (d *desk) awaitProblem(message string) {
	d.Helper()
	d.await("word of "+message, func(s protocol.Status) bool {
		return s.Problem != nil && strings.Contains(s.Problem.Message, message) && s.State == "listening"
	})
}

func theNetworkDropsAndReturns(d *desk) {
	words := d.numbered(ponder + " %d.")
	d.product.Send(words)
	browsertest.Eventually(d, "the model to be asked", func() bool { return d.count(words) > 0 })
	d.network.drop()
	d.awaitProblem("OpenRouter")
	d.awaitBadge("on!")
	d.letGo()
	d.network.restore()
	if told := d.converse(); !strings.Contains(told, words) || d.product.Status().Problem != nil {
		d.Errorf("the model is told %s, and the problem is %+v", told, d.product.Status().Problem)
	}
}

func aProviderStallsInMidStream(d *desk) {
	d.provider.Fail(double.Speech, double.Stall.After(2))
	d.product.Send(d.numbered(recite + " poem %d."))
	d.awaitProblem("stopped answering") // and it is not asked again, which would have worked
	d.converse()
}

func theMachineSleepsAndWakes(d *desk) {
	const nap = 3 * time.Second // longer than the audio link's patience
	frozen := d.processes()
	if !slices.Contains(frozen, d.hostID()) {
		d.Fatalf("the host is not among %v", frozen)
	}
	d.signal(syscall.SIGSTOP, frozen...)
	d.network.forget()
	time.Sleep(nap)
	d.signal(syscall.SIGCONT, frozen...)
	d.converse()
	d.awaitBadge("on")
}

func aCallIsPlacedAgain(d *desk, service *livetest.Server) {
	call(d, protocol.SessionStop, protocol.None{})
	d.product.Run("config", "set", "engine", "chatgpt")
	d.restart()
	tell := func() (words string) {
		words = d.numbered("What is number %d?")
		service.Expect(words)
		d.insist("", func() bool { return !service.Expecting() })
		d.await("the answer", func(s protocol.Status) bool {
			return strings.Contains(s.ReplyHTML, answerTo(words)) && s.State == "listening"
		})
		return words
	}
	first := tell()
	d.awaitStored(answerTo(first))
	for _, v := range victims {
		calls := len(service.Calls())
		d.awaitWorkerKnows()
		_, took := d.survive(v)
		d.Logf("a call, %s: back in %v", v.name, took.Round(time.Millisecond))
		if placed := service.Calls()[calls:]; len(placed) != 1 || !strings.Contains(fmt.Sprint(placed[0].Session.Items), first) {
			d.Errorf("after losing the %s, %d calls were placed, or one that does not know %q", v.name, len(placed), first)
		}
		tell()
	}
	call(d, protocol.SessionStop, protocol.None{})
	d.awaitRelease()
}
