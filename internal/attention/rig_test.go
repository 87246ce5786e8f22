package attention_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"github.com/voiceagent/voiceagent/internal/attention"
	"github.com/voiceagent/voiceagent/internal/config"
	"github.com/voiceagent/voiceagent/internal/phrase"
	"github.com/voiceagent/voiceagent/internal/route"
	"github.com/voiceagent/voiceagent/voice"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// A rig plays the session, the microphone and the later layers around a running layer.
type rig struct {
	*attention.Layer
	t *testing.T

	mu        sync.Mutex
	log       []string
	status    attention.Status
	silenced  bool
	stopped   bool
	err       error
	dictating bool
}

// inRig runs a test in virtual time. settings are pairs of a key and its value.
func inRig(t *testing.T, c attention.Config, settings []string, test func(*rig)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		var s config.Settings
		for pair := range slices.Chunk(settings, 2) {
			var err error
			if s, err = s.With(pair[0], pair[1]); err != nil {
				t.Fatal(err)
			}
		}
		r, book := &rig{t: t}, phrase.For("en", false)
		env := route.Env{Settings: func() config.Settings { return s }, Book: func() *phrase.Book { return book }}
		r.Layer = attention.New(env, c, later{rig: r})
		r.Configure(true)
		go func() {
			err := r.Run(t.Context(), attention.Controls{
				Session: session{r},
				Show:    func(s attention.Status) { r.with(func() { r.status = s }) },
				Mute: func(_ context.Context, muted bool) error {
					r.with(func() { r.silenced = muted })
					return nil
				},
			})
			r.with(func() { r.stopped, r.err = true, err })
		}()
		r.wait(time.Second)
		r.take()
		test(r)
	})
}

func (r *rig) with(f func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	f()
}

func (r *rig) note(entry string) { r.with(func() { r.log = append(r.log, entry) }) }

func (r *rig) wait(d time.Duration) {
	r.with(func() {}) // orders the test's reads before what a timer writes
	time.Sleep(d)
	synctest.Wait()
}

// take returns what has happened since it was last called, sorted.
func (r *rig) take() (entries string) {
	synctest.Wait()
	r.with(func() { entries, r.log = strings.Join(slices.Sorted(slices.Values(r.log)), "; "), nil })
	return entries
}

func (r *rig) expect(want string) {
	r.t.Helper()
	if got := r.take(); got != want {
		r.t.Errorf("got %q, want %q", got, want)
	}
}

func (r *rig) expectNeed(want attention.Need) {
	r.t.Helper()
	if synctest.Wait(); r.status.Need != want {
		r.t.Errorf("it shows the need %q, want %q", r.status.Need, want)
	}
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// say speaks for a second, unless the layer is deaf.
func (r *rig) say(text string) {
	if a := r.Attention(); !a.Deaf {
		u := voice.Utterance{Text: text, Began: time.Now(), Aloof: a.Aloof}
		r.wait(time.Second)
		r.deliver(u)
	}
}

func (r *rig) typeIn(text string) {
	r.deliver(voice.Utterance{Text: text, Typed: true, Began: time.Now()})
}

func (r *rig) deliver(u voice.Utterance) {
	defer synctest.Wait()
	r.Route(u) // asking has no effect
	to := r.Route(u)
	if to.Ignore {
		return
	}
	if to.Accepted != nil {
		to.Accepted()
	}
	if to.Job != nil && !errors.Is(to.Job(r.t.Context(), output{rig: r}), voice.ErrDeclined) {
		return
	}
	if to.Asked != nil {
		to.Asked()
	}
	if to.Text != "" {
		u.Text = to.Text
	}
	r.note("model: " + u.Text)
}

func (r *rig) pass(states ...voice.State) {
	for _, state := range states {
		r.Observe(voice.StateChanged{State: state})
	}
}

// later knows two commands, declines another, and may be dictating.
type later struct {
	route.Model
	rig *rig
}

func (l later) Rest(context.Context) { l.rig.note("rest") }

func (l later) Route(u voice.Utterance) voice.Route {
	switch {
	case u.Text == "open sesame":
		return voice.Route{Job: func(context.Context, voice.Output) error { return voice.ErrDeclined }}
	case u.Text == "Stop.":
		return voice.Route{Wait: 200 * time.Millisecond, Job: func(context.Context, voice.Output) error { return nil }}
	case u.Text == "scroll down", l.rig.dictating:
		return voice.Route{Job: func(context.Context, voice.Output) error {
			l.rig.note("job: " + u.Text)
			return nil
		}}
	default:
		return voice.Route{}
	}
}

type session struct{ rig *rig }

func (s session) Perform(ctx context.Context, job voice.Job) error {
	return job(ctx, output{rig: s.rig})
}
func (s session) Interrupt()      { s.rig.note("interrupt") }
func (s session) Mute(muted bool) { s.rig.note(fmt.Sprint("mute ", muted)) }

func (s session) Ask(ctx context.Context, q voice.Question) (string, error) {
	s.rig.note("ask: " + q.Text)
	<-ctx.Done()
	return "", ctx.Err()
}

type output struct {
	voice.Output
	rig *rig
}

func (o output) Say(text string) { o.rig.note("say: " + strings.Join(strings.Fields(text)[:3], " ")) }

func (o output) Cue(c voice.Cue) {
	o.rig.note("cue " + map[voice.Cue]string{voice.CueAwake: "awake", voice.CueAsleep: "asleep", voice.CueFailed: "failed"}[c])
}
