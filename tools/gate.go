package tools

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// approvalWindow is how long a question stays open.
const approvalWindow = 2 * time.Minute

var (
	// ErrNotApproved occurs when a call needed approval and the user said no,
	// did not answer or could not be asked.
	ErrNotApproved = errors.New("not approved")

	// ErrRefused occurs when a call would do what no approval allows, such as paying.
	ErrRefused = errors.New("left to the user")
)

// An Approver puts the gate's questions to the user.
type Approver interface {
	// Approve reports whether the user, and nobody else, agreed. Once ctx is
	// done it withdraws the question and returns; ctx's deadline is when the
	// request expires. A registry has one request open at a time.
	Approve(ctx context.Context, request Request) (bool, error)
}

// A Request asks for approval of one step.
type Request struct {
	// Question is plain text in whole sentences. It quotes the page, so it
	// must never be shown as markup.
	Question string

	// Spoken is the question for the ear: short, with the recipient or amount,
	// and with how to agree.
	Spoken string
}

// An Answer is what the user's words make of a [Request].
type Answer int

// The answers.
const (
	Unrelated Answer = iota // the words are about something else
	Vague                   // a yes that does not name the action
	Approved
	Denied
)

// Hear judges a whole utterance as an answer to the request.
func (r Request) Hear(string) Answer { return Unrelated }

// Sites are the user's rules. Each entry is a host, which covers its
// subdomains, or an origin. No tool can change them.
type Sites struct {
	Blocked  []string // neither read nor opened
	ReadOnly []string // read, but not acted on
	Trusted  []string // final actions other than payment ask nothing
}

// ParseSite checks an entry of [Sites] as a person would write it, and returns its usual form.
func ParseSite(text string) (string, error) { return text, nil }

// SetSites replaces the rules. Calls under way follow the new ones from their next step.
func (r *Registry) SetSites(Sites) {}

// An Intent is the facts about what a tool is about to do: a [Click] or a [Visit].
type Intent interface {
	judge(Call) verdict
}

// A verdict is the gate's view of an intent. The zero value allows it.
type verdict struct {
	question string // if set, the user must agree
	refusal  string // if set, only the user may take the step
}

type gate struct {
	approver Approver
}

// pass returns nil if the intent may go ahead.
func (g gate) pass(ctx context.Context, intent Intent, call Call) error {
	if intent == nil {
		return &failure{fmt.Sprintf("%s did not say what it would do, so it was not run.", call.Name), ErrRefused}
	}
	switch v := intent.judge(call); {
	case v.refusal != "":
		return &failure{v.refusal, ErrRefused}
	case v.question != "":
		return g.ask(ctx, v.question)
	default:
		return nil
	}
}

func (g gate) ask(ctx context.Context, question string) error {
	if g.approver == nil {
		return notApproved("This needs the user's approval, and there is no way to ask for it here.")
	}
	ctx, cancel := context.WithTimeout(ctx, approvalWindow)
	defer cancel()
	approved, err := g.approver.Approve(ctx, Request{Question: question})
	switch {
	case ctx.Err() != nil: // even a yes, if it came too late
		return notApproved("This needs the user's approval, and they did not answer in time.")
	case err != nil:
		return notApproved(fmt.Sprintf("This needs the user's approval, and asking for it failed (%v).", err))
	case !approved:
		return notApproved("The user denied this.")
	default:
		return nil
	}
}

func notApproved(why string) error {
	return &failure{why + " Nothing was done. Do not try another way; tell the user.", ErrNotApproved}
}
