package faults

// These cases are about what a recovery must not do.

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/voiceagent/voiceagent/internal/browsertest"
	"github.com/voiceagent/voiceagent/internal/double"
	"github.com/voiceagent/voiceagent/internal/protocol"
	"github.com/voiceagent/voiceagent/internal/testenv"
)

// A start is held up by stopping the browser's audio service.
func aStartThatIsCutShortEndsInTheOpen(d *desk) {
	for _, v := range victims {
		call(d, protocol.SessionStop, protocol.None{})
		d.awaitRelease()
		audio := d.startedWith("audio.mojom.AudioService")
		d.signal(syscall.SIGSTOP, audio...)
		var starting sync.WaitGroup
		starting.Go(func() { d.product.Try("session", "start") }) // which fails or not, by who is killed
		d.awaitState("starting")
		browsertest.Eventually(d, "the audio document", func() bool { return d.browser.Has(browsertest.Origin + "/offscreen/") })
		v.kill(d)
		d.signal(syscall.SIGCONT, audio...)
		starting.Wait()

		status := d.await("the session, or word of its end", func(s protocol.Status) bool {
			var badge string
			d.inside.Eval("chrome.action.getBadgeText({})", &badge)
			return s.State == "listening" && badge == "on" || s.State == "off" && badge == "!"
		})
		if d.Logf("after losing the %s it is %s: %+v", v.name, status.State, status.Problem); status.State == "off" {
			d.awaitRelease()
			call(d, protocol.SessionStart, protocol.None{})
		}
	}
	d.converse()
}

func aMutedSessionStaysMuted(d *desk) {
	call(d, protocol.SessionMute, protocol.Mute{Muted: true})
	d.awaitWorkerKnows()
	heard := len(d.provider.Requests(double.Transcription))
	for _, v := range victims {
		d.talkOn()
		if status, _ := d.survive(v); !status.Muted {
			d.Errorf("losing the %s unmuted it", v.name)
		}
		d.awaitBadge("mute")
		d.utter()
	}
	if status := d.product.Status(); status.State != "listening" || len(d.provider.Requests(double.Transcription)) > heard {
		d.Errorf("it heard something while muted, and shows %+v", status)
	}
	call(d, protocol.SessionMute, protocol.Mute{Muted: false})
	d.converse()
}

func aSleepingSessionStaysAsleep(d *desk) {
	// Only this case has Whisper, which would otherwise be loaded by every host.
	d.must(os.Symlink(testenv.Store(d).Dir, d.models))
	defer func() { d.must(os.Remove(d.models)) }()
	d.restart()
	call(d, protocol.SessionSleep, protocol.Sleep{Asleep: true})
	d.awaitWorkerKnows()
	requests := func() int {
		return len(d.provider.Requests(double.Speech)) + len(d.provider.Requests(double.Transcription))
	}
	before := requests()
	for _, v := range victims {
		if status, _ := d.survive(v); status.Attention != "asleep" {
			d.Errorf("losing the %s woke it", v.name)
		}
		d.awaitBadge("zzz")
	}
	if requests() > before {
		d.Error("asleep, it reached the provider")
	}
	call(d, protocol.SessionSleep, protocol.Sleep{Asleep: false})
	d.awaitBadge("on")
}

func aCrashLoopEndsWithTheMicrophoneClosed(d *desk) {
	for range 3 {
		d.awaitWorkerKnows()
		d.survive(document)
	}
	document.kill(d)
	d.awaitGivingUp("keeps closing")

	// The count must outlast the worker that keeps it.
	d.restart()
	for _, v := range []victim{worker, host, worker} {
		d.awaitWorkerKnows()
		d.survive(v)
	}
	worker.kill(d)
	d.awaitGivingUp("keeps stopping")
}

func (d *desk) awaitGivingUp(message string) {
	d.Helper()
	d.inside.Wait(fmt.Sprintf(`chrome.action.getTitle({}).then(title => title.includes(%q))`, message))
	d.awaitBadge("!")
	d.awaitRelease()
}

func aHostThatCannotStartEndsTheSessionForGood(d *desk) {
	d.awaitWorkerKnows()
	hosts := d.product.Profile + "/NativeMessagingHosts"
	d.must(os.Rename(hosts, hosts+".away"))
	host.kill(d)
	d.awaitGivingUp("voiceagent install")
	d.must(os.Rename(hosts+".away", hosts))
	d.awaitGivingUp("keeps stopping")
	d.awaitState("off")
}

func aStopHoldsThoughTheHostNeverHeardIt(d *desk) {
	d.awaitWorkerKnows()
	hung := d.hostID()
	d.signal(syscall.SIGSTOP, hung)
	d.inside.Eval(`chrome.runtime.connect({name: "view"}).postMessage({id: 1, method: "session.stop", params: {}})`, nil)
	forgotten := browsertest.Within(time.Minute, func() bool { return d.remembered() == nil })
	if d.signal(syscall.SIGKILL, hung); !forgotten {
		d.Fatal("the session would be resumed")
	}
	d.awaitGivingUp("stopped unexpectedly")
	d.awaitState("off")
}

func aPrivateChatGivesWayToAnother(d *desk) {
	d.product.Send("private chat")
	d.await("a private chat", func(s protocol.Status) bool { return s.Resumption.Private && s.State == "listening" })
	d.awaitWorkerKnows()
	if status, _ := d.survive(host); !status.Resumption.Private || !strings.Contains(status.Notice, "private chat was lost") {
		d.Errorf("it shows %q for %+v", status.Notice, status.Resumption)
	}
	d.product.Send("new chat")
	d.await("a stored chat", func(s protocol.Status) bool { return !s.Resumption.Private && s.State == "listening" })
}
