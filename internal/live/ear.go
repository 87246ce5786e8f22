package live

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/voiceagent/voiceagent/internal/attention"
	"github.com/voiceagent/voiceagent/vad"
	"github.com/voiceagent/voiceagent/voice"
)

// An ear is what stays on this machine: the level meter, the cues, and listening
// from the start of sleep until the next call is up. It only transcribes: the
// session routes all words, however they were heard.
type ear struct {
	agent *Agent
	local atomic.Pointer[voice.Session] // nil until opened

	listening atomic.Bool   // there has been no call since sleep
	busy      atomic.Bool   // it is in mid-utterance, which the call must not hear half of
	freed     chan struct{} // busy has changed

	mu     sync.Mutex // held while the session takes up a posture
	status *attention.Status
}

func newEar(a *Agent) *ear {
	e := &ear{agent: a, freed: make(chan struct{}, 1)}
	e.listening.Store(a.config.Asleep)
	return e
}

// open returns the function that listens to device until its context ends.
func (e *ear) open(device voice.Device) func(context.Context) error {
	frames := make(chan []int16)
	local := voice.NewSession(voice.Config{Settings: e.settings(), Device: tapped{device, frames}, OnEvent: e.observe})
	e.local.Store(local)
	return func(ctx context.Context) error {
		ctx, cancel := context.WithCancel(ctx)
		var wg sync.WaitGroup
		defer wg.Wait()
		defer cancel()
		wg.Go(func() { e.meter(ctx, device.Frames(), frames) })
		wg.Go(func() {
			for {
				select {
				case <-e.freed:
					e.tellSession(nil)
				case <-ctx.Done():
					return
				}
			}
		})
		return local.Run(ctx)
	}
}

func (e *ear) settings() voice.Settings {
	plan := e.agent.plan.Load()
	return voice.Settings{Transcriber: plan.Local, Local: plan.Local, FreeListening: true, Detector: plan.Detector, Router: e}
}

func (e *ear) update() { e.local.Load().Update(e.settings()) }

type tapped struct {
	voice.Device
	frames <-chan []int16
}

func (t tapped) Frames() <-chan []int16 { return t.frames }

// meter measures the frames on their way to the local session, which is mostly deaf to them.
func (e *ear) meter(ctx context.Context, in <-chan []int16, out chan<- []int16) {
	plan := e.agent.plan.Load()
	detector := vad.New(plan.Detector)
	for {
		select {
		case <-ctx.Done():
			return
		case frame, open := <-in:
			if !open {
				close(out)
				return
			}
			if now := e.agent.plan.Load(); now != plan {
				plan = now
				detector.Configure(plan.Detector)
			}
			detector.Write(frame)
			level, threshold := detector.Level()
			if level > threshold {
				e.agent.session.voiced()
			}
			e.agent.config.Event(voice.Level{Level: level, Threshold: threshold})
			select {
			case out <- frame:
			case <-ctx.Done():
			}
		}
	}
}

func (e *ear) observe(event voice.Event) {
	changed, ok := event.(voice.StateChanged)
	if busy := changed.State == voice.Capturing || changed.State == voice.Transcribing; ok && e.busy.Swap(busy) != busy {
		select {
		case e.freed <- struct{}{}:
		default:
		}
	}
}

func (e *ear) onLine(up bool) {
	if up {
		e.listening.Store(false)
	}
}

// follow takes up the user's attention.
func (e *ear) follow(status attention.Status) {
	e.tellSession(&status)
	if status.Asleep {
		e.listening.Store(true)
	}
}

func (e *ear) tellSession(status *attention.Status) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if status != nil {
		e.status = status
	}
	if s := e.status; s != nil {
		e.agent.session.assume(posture{asleep: s.Asleep, held: s.Muted || s.Need == attention.Capped || e.busy.Load()})
	}
}

func (e *ear) cue(ctx context.Context, c voice.Cue) {
	// It fails only as the conversation ends.
	_ = e.local.Load().Perform(ctx, func(_ context.Context, out voice.Output) error {
		out.Cue(c)
		return nil
	})
}

// Attention implements [voice.Router].
func (e *ear) Attention() voice.Attention {
	a := e.agent.Attention.Attention()
	a.Deaf = a.Deaf || e.agent.plan.Load().Local == nil || !e.listening.Load() && !e.busy.Load()
	return a
}

// Route implements [voice.Router].
func (e *ear) Route(u voice.Utterance) voice.Route {
	r := e.agent.Attention.Route(u)
	if r.Ignore {
		return r
	}
	return voice.Route{Private: true, Wait: r.Wait, Job: func(ctx context.Context, _ voice.Output) error {
		e.agent.session.hear(context.WithoutCancel(ctx), u)
		return nil
	}}
}
