package live

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/internal/phrase"
	"github.com/voiceagent/voiceagent/voice"
)

const (
	// tick is how often the deadlines are looked at.
	tick = 100 * time.Millisecond

	cueTime = 2 * time.Second
)

// Settings are what a conversation can change while it runs.
type Settings struct {
	Dial Dial

	// Call stands for all that is fixed when a call is placed, such as its voice. When it changes, so does the call.
	Call string

	Model    string // the voice's
	Language string // as in the settings
	Book     *phrase.Book

	// These do the delegated work. See [voice.Settings].
	Brief  func(question string) string
	Loop   engine.Loop
	Glance func(context.Context) string
}

// Hooks are told what the views should show. They must not block.
type Hooks struct {
	Event  func(voice.Event)
	Notice func(message string)

	// Ready is called once: when the first call has started, or at once if asleep.
	Ready func()

	// Dropped is given the cause when a call is being placed again, and nil once that is over.
	Dropped func(cause error)
}

// A session is a conversation, over as many calls as it takes.
type session struct {
	hooks  Hooks
	chat   Chat
	router voice.Router
	cue    func(context.Context, voice.Cue) // returns once it has been played
	onLine func(up bool)

	inbox      chan func()
	ended      chan struct{}
	workers    sync.WaitGroup
	voicedAt   atomic.Pointer[time.Time] // when the microphone last heard a voice
	overSpeech atomic.Bool               // the last turn was spoken over the voice

	// Owned by the goroutine in run.
	ctx      context.Context
	err      error // ends the session
	settings Settings
	state    voice.State
	posture  posture
	ready    bool

	call     *call // nil while asleep, and between tries
	redial   redial
	unspoken []string // what the voice has yet to say, on this call or the next

	hearing  hearing
	speech   speech
	question *question // nil unless one is open
	job      *job      // nil unless a command is running
	work     work
	history  history
	entry    *entry   // the current one, if any
	entries  []*entry // those that may yet change
}

// A posture is what the session is told of the user's attention.
type posture struct {
	asleep bool // there must be no call
	held   bool // the call must not hear the microphone
}

// run holds the conversation until ctx ends, which is not an error, or no call can be had.
func (s *session) run(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	s.ctx = ctx
	defer s.closeEntries()
	defer s.workers.Wait()
	defer close(s.ended)
	defer cancel()
	defer s.recovered()
	defer s.hangUp()

	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for s.advance(); s.err == nil; s.advance() {
		var signals <-chan Signal
		if s.call != nil && s.call.line != nil {
			signals = s.call.signals
		}
		select {
		case <-ctx.Done():
			return nil
		case signal := <-signals:
			s.take(signal)
		case apply := <-s.inbox:
			apply()
		case <-ticker.C:
		}
	}
	if s.ready { // the user may be nowhere near the popup
		s.hangUp()
		s.sound(voice.CueFailed)
	}
	return s.err
}

// sound plays a cue, unless the speaker is stuck.
func (s *session) sound(c voice.Cue) {
	ctx, cancel := context.WithTimeout(s.ctx, cueTime)
	defer cancel()
	s.cue(ctx, c)
}

// do has the session's goroutine call apply, unless ctx ends first, and waits
// for all that follows from it. It reports whether apply was called.
func (s *session) do(ctx context.Context, apply func()) bool {
	applied := make(chan bool, 1)
	select {
	case s.inbox <- func() {
		// The one place where the late results of cancelled work are dropped.
		live := ctx.Err() == nil
		if live {
			apply()
			s.advance()
		}
		applied <- live
	}:
		return <-applied
	case <-ctx.Done():
		return false
	case <-s.ended:
		return false
	}
}

func (s *session) take(signal Signal) {
	switch signal := signal.(type) {
	case Received:
		s.receive(parse(signal))
	case Sounding:
		s.speech.setSounding(bool(signal))
	case Lost:
		s.lose("")
	}
}

func (s *session) receive(e event) {
	if e.showsStart() {
		s.started(e)
	}
	switch e.Type {
	case "session.closed":
		s.lose(e.Reason)
	case "session.usage.updated":
		if usedUp.MatchString(e.Limit.Status) {
			s.call.limitedAt = time.Now()
		}
	case "error":
		s.complained(e)
	case "input_transcript.added":
		s.takeFragment(&s.hearing.transcript, e)
	case "output_transcript.added":
		s.takeFragment(&s.speech.transcript, e)
	case "turn.created":
		s.takeTurnStart(e)
	case "turn.delta":
		s.takeTurnGrowth(e)
	case "turn.done":
		s.takeTurn(e)
	case "output_audio_buffer.cleared":
		if q := s.question; q != nil && q.sent {
			q.cutOff = true
		}
	case "delegation.created":
		s.delegated(e)
	}
}

// advance does whatever has become due, and brings the line and the views up to date.
func (s *session) advance() {
	if s.err != nil || s.ctx.Err() != nil {
		return
	}
	s.advanceCall()
	s.advanceHearing()
	s.advanceSpeech()
	s.advanceQuestion()
	s.advanceWork()
	s.advanceEntries()
	s.connect()
	if state := s.floor(); state != s.state {
		s.state = state
		s.hooks.Event(voice.StateChanged{State: state})
	}
	if !s.ready && (s.posture.asleep || s.up()) {
		s.ready = true
		s.hooks.Ready()
	}
}

func (s *session) floor() voice.State {
	turn := s.hearing.turn
	switch speaking := s.speech.audible(); {
	case !s.up() && !s.posture.asleep && !s.redial.waking:
		return reconnecting
	case turn != nil && turn.heeded && (!speaking || turn.lastAt.After(s.speech.changedAt)):
		return voice.Capturing
	case speaking:
		return voice.Speaking
	case s.job != nil, s.work.running != nil, time.Now().Before(s.speech.dueBy):
		return voice.Thinking
	default:
		return voice.Listening
	}
}

// assume takes up a posture. It returns once no audio leaves that should not.
func (s *session) assume(p posture) {
	s.do(context.Background(), func() {
		was := s.posture
		switch s.posture = p; {
		case p.asleep && !was.asleep:
			s.hangUp()
			s.stopWork()
			s.stopJob()
			s.closeQuestion("", voice.ErrUnanswered)
			s.recovered()
		case !p.asleep && was.asleep:
			s.redial = redial{waking: true}
		}
	})
}

func (s *session) update(settings Settings) {
	s.do(context.Background(), func() {
		if settings.Call != s.settings.Call || settings.Language != s.settings.Language {
			s.hangUp()
		}
		s.settings = settings
	})
}

// stop ends all that is being said or done.
func (s *session) stop() {
	s.do(context.Background(), func() {
		if s.job != nil && s.job.entry != nil {
			s.job.entry.stopped = true
		}
		s.stopWork()
		s.stopJob()
		s.closeQuestion("", voice.ErrUnanswered)
	})
}

// reset goes on in whichever chat is now open. The voice model cannot forget, so it takes a new call.
func (s *session) reset() {
	s.do(context.Background(), func() {
		if s.stopWork(); s.job != nil && s.job.entry != nil { // a private one may be the cause
			s.stopJob()
		}
		s.closeQuestion("", voice.ErrUnanswered)
		knewNothing := len(s.history) == 0 && len(s.chat.Earlier()) == 0
		if !knewNothing {
			s.hangUp()
		}
		s.entry, s.speech.last = nil, ""
		s.recall()
	})
}

// voiced notes that the microphone hears a voice just now.
func (s *session) voiced() { s.voicedAt.Store(new(time.Now())) }

func (s *session) voicedSince(t time.Time) bool {
	at := s.voicedAt.Load()
	return at != nil && at.After(t)
}
