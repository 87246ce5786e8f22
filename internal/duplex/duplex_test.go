package duplex

import (
	"errors"
	"slices"
	"testing"

	"go.uber.org/goleak"
	"pgregory.net/rapid"

	"github.com/voiceagent/voiceagent/internal/audio"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestAFullFeedDropsTheOldest(t *testing.T) {
	feed := NewFeed[int](3)
	for i := range 10 {
		feed.Send(i)
	}
	feed.Close()
	feed.Close()
	feed.Send(10)
	var got []int
	for value := range feed.Values() {
		got = append(got, value)
	}
	if want := []int{7, 8, 9}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestQueueAccountsForEverySample(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		q := NewQueue()
		var all []int16
		var playhead, reported int
		t.Repeat(map[string]func(*rapid.T){
			"add": func(t *rapid.T) {
				samples := rapid.SliceOf(rapid.Int16()).Draw(t, "samples")
				if at, err := q.Add(samples); err != nil || at != int64(len(all)) {
					t.Fatalf("added at %d, %v; want %d", at, err, len(all))
				}
				all = append(all, samples...)
			},
			"take": func(t *rapid.T) {
				want := make([]int16, rapid.IntRange(0, 20).Draw(t, "n"))
				playhead += copy(want, all[playhead:])
				if got := q.Take(len(want)); !slices.Equal(got, want) {
					t.Fatalf("took %v, want %v", got, want)
				}
			},
			"report": func(t *rapid.T) {
				position := rapid.IntRange(-5, len(all)+5).Draw(t, "position")
				q.PlayedTo(int64(position))
				playhead = min(max(playhead, position), len(all))
			},
			"flush": func(t *rapid.T) {
				playhead = len(all)
				if to := q.Flush(); to != int64(playhead) || len(q.Playhead()) == 0 {
					t.Fatalf("flushed to %d with %d reports, want %d with one", to, len(q.Playhead()), playhead)
				}
			},
			"": func(t *rapid.T) {
				if len(q.Playhead()) > 0 {
					reported = int(<-q.Playhead())
				}
				at, pending := q.Pending()
				if reported != playhead || at != int64(playhead) || !slices.Equal(pending, all[playhead:]) {
					t.Fatalf("reported %d, holds %v at %d; want %v at %d", reported, pending, at, all[playhead:], playhead)
				}
			},
		})
	})
}

func TestQueueRefusesMoreThanItsLimit(t *testing.T) {
	q := NewQueue()
	if _, err := q.Add(make([]int16, maxQueuedSeconds*audio.SpeakerRate)); err != nil {
		t.Fatal(err)
	}
	if _, err := q.Add([]int16{1}); !errors.Is(err, ErrFull) {
		t.Errorf("got %v, want ErrFull", err)
	}
}
