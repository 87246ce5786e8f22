package layertest

import (
	"context"
	"errors"
	"strings"
	"sync"

	"github.com/voiceagent/voiceagent/voice"
)

// A Turn is an utterance's route, and its job's output. A sentence that the job
// reads sounds until the test asks for the next.
type Turn struct {
	voice.Route

	ctx    context.Context
	cancel context.CancelFunc
	done   chan struct{}
	err    error

	sounding chan string
	played   chan struct{}
	playing  bool

	mu          sync.Mutex
	said, notes []string
}

// Take routes an utterance, accepts it and starts its job.
func Take(ctx context.Context, router voice.Router, u voice.Utterance) *Turn {
	router.Route(u) // a session may ask many times
	t := &Turn{Route: router.Route(u), done: make(chan struct{}), sounding: make(chan string), played: make(chan struct{})}
	t.ctx, t.cancel = context.WithCancel(ctx)
	if t.Accepted != nil {
		t.Accepted()
	}
	go func() {
		defer close(t.done)
		if t.Job != nil {
			t.err = t.Job(t.ctx, output{t})
		}
	}()
	return t
}

// Next plays out the sentence that sounds, and returns the next, or "" once the job has ended.
func (t *Turn) Next() string {
	if t.playing {
		t.played <- struct{}{}
	}
	t.playing = false
	select {
	case sentence := <-t.sounding:
		t.playing = true
		return sentence
	case <-t.done:
		return ""
	}
}

// Rest plays out the job, and returns the sentences that it had yet to begin.
func (t *Turn) Rest() (sentences []string) {
	for sentence := t.Next(); sentence != ""; sentence = t.Next() {
		sentences = append(sentences, sentence)
	}
	return sentences
}

// Cancel breaks in, and waits for the job's end.
func (t *Turn) Cancel() {
	t.cancel()
	<-t.done
}

// Finish plays out the job, and returns its error unless that only leaves the turn to the model.
func (t *Turn) Finish() error {
	if t.Rest(); errors.Is(t.err, voice.ErrDeclined) {
		return nil
	}
	return t.err
}

// PassedOn waits for the job's end, and reports whether the turn is the model's.
func (t *Turn) PassedOn() bool {
	t.Rest()
	return t.Job == nil || errors.Is(t.err, voice.ErrDeclined)
}

// Said returns what the job has said.
func (t *Turn) Said() string { return t.join(&t.said) }

// Notes returns what the job has noted.
func (t *Turn) Notes() string { return t.join(&t.notes) }

func (t *Turn) join(texts *[]string) string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return strings.Join(*texts, " ")
}

type output struct{ *Turn }

// add drops what a cancelled job gives it, as a session does.
func (o output) add(texts *[]string, text string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.ctx.Err() == nil {
		*texts = append(*texts, text)
	}
}

func (o output) Say(text string)  { o.add(&o.said, text) }
func (o output) Note(text string) { o.add(&o.notes, text) }
func (o output) Cue(voice.Cue)    {}
func (o output) Wait() error      { return o.Read(o.ctx, nil, nil) }

func (o output) Read(ctx context.Context, sentences []string, began func(int) error) error {
	for i, sentence := range sentences {
		if ctx.Err() != nil {
			break
		}
		if err := began(i); err != nil {
			return err
		}
		select {
		case o.sounding <- sentence:
			select {
			case <-o.played:
			case <-ctx.Done():
			}
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}
