package instant

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/voiceagent/voiceagent/internal/phrase"
	"github.com/voiceagent/voiceagent/tools"
	"github.com/voiceagent/voiceagent/voice"
)

// graceTime is how long a command that only moves goes on after the user has
// spoken again. Their next words build on it.
const graceTime = time.Second

// A turn is one command on its way to an answer.
type turn struct {
	*layer
	book      *phrase.Book
	out       voice.Output
	utterance voice.Utterance
	command   phrase.Command
}

func (t turn) answer(ctx context.Context) error {
	t.finding.Store(false)
	switch t.command.Kind {
	case phrase.Repeat:
		t.repeat()
	case phrase.Help:
		t.help()
	case phrase.Faster, phrase.Slower, phrase.NormalSpeed:
		return t.changeSpeed(ctx)
	default:
		return t.inBrowser(ctx)
	}
	return nil
}

func (t turn) inBrowser(ctx context.Context) error {
	working := ctx
	if onlyMoves(t.command.Kind) {
		var cancel func()
		working, cancel = withGrace(ctx)
		defer cancel()
	}
	r, err := t.carryOut(working)
	t.keepTrack(r)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		t.say(lineFor(err))
		return nil
	default:
		return t.tell(r)
	}
}

func (t turn) carryOut(ctx context.Context) (report, error) {
	var label string
	// Words that were perhaps meant for someone else approve nothing.
	if t.command.Kind == phrase.Click && t.command.Exact && !t.utterance.Aloof {
		label = t.command.Text
	}
	o := order{Kind: t.command.Kind, Text: t.command.Text, Number: t.command.Number, Unsure: !t.command.Exact}
	if o.Kind == phrase.Pick && !t.isClick() {
		o.Text = ""
	}
	r, err := commandTool.CallNaming(ctx, t.env, o, label)
	if accept, answers := t.answersDialog(); err == nil && r.Outcome == held && answers {
		_, err = t.env.Run(ctx, tools.Call{Name: "dialog", Arguments: fmt.Sprintf(`{"accept":%t}`, accept), ByUser: true})
		return report{Outcome: done}, err
	}
	return r, err
}

// keepTrack notes what a command has left on the page.
func (t turn) keepTrack(r report) {
	t.finding.Store(r.Matches > 0)
	// What `voiceagent ask` draws must outlast its process.
	if (r.Matches > 0 || r.Numbers > 0) && !t.utterance.Typed {
		t.marked.Store(true)
	}
	if r.Numbers > 0 && !t.numbers.areShowing() {
		t.numbers.stop() // so that a watch that has failed begins again
	}
}

// tell answers with a cue and a note, or with one sentence. Neither quotes the
// page: they enter the history as the agent's own words.
func (t turn) tell(r report) error {
	kind := string(t.command.Kind)
	switch {
	case r.Outcome == done, r.Outcome == noBrowser && t.command.Kind == phrase.Stop:
		t.out.Cue(voice.CueDone)
		t.out.Note(t.line("done."+kind, r))
	case slices.Contains([]outcome{nothing, noBrowser, protected}, r.Outcome) && t.mayBeForModel():
		return voice.ErrDeclined
	case r.Outcome == nothing:
		t.out.Say(t.line("nothing."+kind, r))
	case r.Outcome == raised:
		t.say(string(held))
	default:
		t.out.Say(t.line(string(r.Outcome), r))
	}
	return nil
}

// mayBeForModel reports whether the command's words have other uses, if the browser has nothing that fits.
func (t turn) mayBeForModel() bool {
	switch t.command.Kind {
	case phrase.Click, phrase.Open, phrase.Pick, phrase.Play, phrase.Pause, phrase.FindNext:
		return true
	case phrase.Find:
		return !t.mentions("page")
	case phrase.SwitchTab:
		return !t.mentions("tab")
	default:
		return false
	}
}

// mentions reports whether the words around the free part hold one from a list.
func (t turn) mentions(list string) bool {
	around := strings.Fields(strings.Replace(t.utterance.Text, t.command.Text, " ", 1))
	return slices.ContainsFunc(around, func(word string) bool { return isOneOf(word, list) })
}

// isClick tells "click 2", which may mean a control with that label, from "2":
// it would be a click with any other word in the number's place.
func (t turn) isClick() bool {
	const word = "pricing"
	other, ok := t.book.Match(strings.Replace(t.utterance.Text, t.command.Text, word, 1))
	return ok && other.Kind == phrase.Click && other.Text == word
}

// answersDialog reads the command as an answer to a page's alert, confirm or prompt.
func (t turn) answersDialog() (accept, ok bool) {
	if t.command.Kind != phrase.Click && t.command.Kind != phrase.PressKey {
		return false, false
	}
	accept = isOneOf(t.command.Text, "accept")
	return accept, accept || isOneOf(t.command.Text, "dismiss")
}

func lineFor(err error) string {
	switch {
	case errors.Is(err, tools.ErrBlocked):
		return "blocked"
	case errors.Is(err, tools.ErrReadOnly):
		return "read_only"
	case errors.Is(err, tools.ErrPayment):
		return "payment"
	case errors.Is(err, tools.ErrRefused):
		return "refused"
	case errors.Is(err, tools.ErrNotApproved):
		return "not_approved"
	default:
		return "failed"
	}
}

// withGrace returns a context that ends a little after its parent.
func withGrace(parent context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(parent))
	stop := context.AfterFunc(parent, func() { time.AfterFunc(graceTime, cancel) })
	return ctx, func() {
		stop()
		cancel()
	}
}
