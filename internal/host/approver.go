package host

import (
	"context"
	"crypto/rand"
	"errors"
	"sync"

	"github.com/voiceagent/voiceagent/internal/protocol"
	"github.com/voiceagent/voiceagent/tools"
)

// An approver puts the gate's question on the board and waits for the user's click.
type approver struct {
	board *board

	mu      sync.Mutex
	id      string // of the open question, if any
	answers chan<- bool
}

func (a *approver) Approve(ctx context.Context, request tools.Request) (bool, error) {
	question, answers := &protocol.Approval{ID: rand.Text(), Question: request.Question}, make(chan bool, 1)
	a.open(question, answers)
	defer a.open(nil, nil)
	select {
	case approved := <-answers:
		return approved, nil
	case <-ctx.Done():
		return false, ctx.Err()
	}
}

func (a *approver) open(question *protocol.Approval, answers chan<- bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.id, a.answers = "", answers; question != nil {
		a.id = question.ID
	}
	a.board.update(func(v *view) { v.Approval = question })
}

func (a *approver) answer(_ context.Context, answer protocol.Answer) (none, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.id == "" || a.id != answer.ID {
		return none{}, errors.New("That request has expired, and nothing was done.")
	}
	a.id = ""
	a.answers <- answer.Approved
	return none{}, nil
}
