package chat

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/voiceagent/voiceagent/internal/protocol"
)

const longChat = heldTurns + 25

// startLong holds a chat that outgrows its room again and again.
func startLong(t *testing.T, config Config) *rig {
	r := startCramped(t, config)
	r.count(0, longChat)
	return r
}

func startCramped(t *testing.T, config Config) *rig {
	r := start(t, config)
	r.chat.room, r.chat.model = 3000, "model"
	r.summarize = func() (string, error) { return "They counted.", nil }
	return r
}

var filler = strings.Repeat(" and so on", 10)

func (r *rig) count(from, to int) {
	for i := from; i < to; i++ {
		r.say(fmt.Sprint("Turn ", i, filler))
	}
}

// scrollBack reads a chat page by page, as the panel does.
func (r *rig) scrollBack() (turns []protocol.ChatTurn) {
	for before, more := "", true; more; before = turns[0].ID {
		page, err := r.Page(r.t.Context(), protocol.ChatRange{Before: before, Limit: 10})
		must(r.t, err)
		turns, more = append(page.Turns, turns...), page.More
	}
	return turns
}

func TestALongChatKeepsItsLatestTurnsInMemoryAndShowsThemAll(t *testing.T) {
	for _, private := range []bool{false, true} {
		r := startLong(t, Config{Private: private})
		if held := r.Latest(maxPage); len(held.Turns) > heldTurns+10 || !held.More {
			t.Errorf("%d of %d turns are in memory", len(held.Turns), longChat)
		}
		epoch, turns := r.epoch, r.scrollBack()
		if len(turns) != longChat || r.epoch != epoch {
			t.Fatalf("%d of %d turns are shown, and the epoch went from %d to %d", len(turns), longChat, epoch, r.epoch)
		}
		for i, turn := range turns {
			if turn.Index != i || !strings.HasPrefix(turn.Question, fmt.Sprint("Turn ", i, " ")) || turn.Reply != "Okay." {
				t.Errorf("turn %d is %+v", i, turn)
			}
		}
	}
}

func TestAShelvedTurnCanBeRatedAndSentAgain(t *testing.T) {
	r := startCramped(t, Config{})
	r.count(0, 3)
	shown := r.turns()[2]
	r.count(3, longChat)
	must(t, r.Rate(t.Context(), shown.ID, 1))
	changed := r.Changes().Turns
	if i := slices.IndexFunc(changed, func(turn protocol.ChatTurn) bool { return turn.ID == shown.ID }); i < 0 ||
		changed[i].Rating != 1 || changed[i].Revision <= shown.Revision || changed[i].Index != 2 {
		t.Errorf("a view that shows %+v is told %+v", shown, changed)
	}

	if r.reopen(); r.chat.find(shown.ID) >= 0 {
		t.Fatal("a chat that is opened holds all of its turns")
	}
	words, err := r.Rewind(t.Context(), shown.ID, "Again")
	must(t, err)
	r.say(words)
	r.expectAsked("Turn 0"+filler, "Okay.", "Turn 1"+filler, "Okay.", "Again")
	if r.reopen(); len(r.scrollBack()) != 3 {
		t.Errorf("the store has %d turns", len(r.scrollBack()))
	}
}

func TestNothingIsShelvedWhileAWriteIsOwed(t *testing.T) {
	r := startCramped(t, Config{})
	r.writer.add(func(context.Context) error { return errors.New("The disk is full.") })
	if r.count(0, longChat); len(r.turns()) != longChat {
		t.Errorf("%d of %d turns are in memory", len(r.turns()), longChat)
	}
}
