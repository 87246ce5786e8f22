package voice

import (
	"context"
	"fmt"

	"github.com/looplab/fsm"
)

// A State says who has the floor.
type State string

// The states of a session.
const (
	Listening    State = "listening"    // nobody has it
	Capturing    State = "capturing"    // the user is speaking
	Transcribing State = "transcribing" // their turn is over, and its words are not known yet
	Thinking     State = "thinking"     // the model or a tool is working
	Speaking     State = "speaking"     // the agent is
)

// A move passes the floor.
type move string

const (
	userSpeaks  move = "user speaks"
	turnEnds    move = "turn ends"
	wordsKnown  move = "words known"
	userTypes   move = "user types"
	audioStarts move = "audio starts"
	toolRuns    move = "tool runs"
	replyEnds   move = "reply ends"
)

var moves = fsm.Events{
	allow(userSpeaks, Capturing, Listening, Transcribing, Thinking, Speaking),
	allow(turnEnds, Transcribing, Capturing),
	allow(wordsKnown, Thinking, Transcribing),
	allow(userTypes, Thinking, Listening, Transcribing, Speaking),
	allow(audioStarts, Speaking, Listening, Transcribing, Thinking), // from the first two for a question or a failure
	allow(toolRuns, Thinking, Speaking),
	allow(replyEnds, Listening, Capturing, Transcribing, Thinking, Speaking),
}

func allow(m move, to State, from ...State) fsm.EventDesc {
	event := fsm.EventDesc{Name: string(m), Dst: string(to)}
	for _, state := range from {
		event.Src = append(event.Src, string(state))
	}
	return event
}

// A floor is the turn-taking state machine.
type floor struct {
	machine *fsm.FSM
}

func newFloor(entered func(State)) floor {
	return floor{fsm.NewFSM(string(Listening), moves, fsm.Callbacks{
		"enter_state": func(_ context.Context, e *fsm.Event) { entered(State(e.Dst)) },
	})}
}

func (f floor) is(s State) bool { return f.machine.Is(string(s)) }

// pass makes a move that the session's logic has made sure is allowed.
func (f floor) pass(m move) {
	if err := f.machine.Event(context.Background(), string(m)); err != nil {
		panic(fmt.Sprintf("voice: %v", err))
	}
}

// passIfAllowed makes a move unless the floor is already past it.
func (f floor) passIfAllowed(m move) {
	if f.machine.Can(string(m)) {
		f.pass(m)
	}
}
