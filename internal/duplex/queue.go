package duplex

import (
	"fmt"
	"slices"
	"sync"

	"github.com/voiceagent/voiceagent/internal/audio"
)

const maxQueuedSeconds = 30

// ErrFull is returned for audio that would take a [Queue] past its limit.
var ErrFull = fmt.Errorf("over %d s of audio would be waiting for the speaker; send it as the playhead advances", maxQueuedSeconds)

// A Queue holds a speaker's audio until it has been played or flushed. A
// position in it counts samples from the first one ever added. Its methods are
// safe for concurrent use.
type Queue struct {
	reports *Feed[int64]

	mu       sync.Mutex
	playhead int64
	pending  []int16 // starts at playhead
}

// NewQueue returns an empty Queue.
func NewQueue() *Queue { return &Queue{reports: NewFeed[int64](1)} }

// Playhead delivers the latest playhead, which never goes back. It is never closed.
func (q *Queue) Playhead() <-chan int64 { return q.reports.Values() }

// Add copies samples to the end and returns the position of the first.
func (q *Queue) Add(samples []int16) (at int64, err error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.pending)+len(samples) > maxQueuedSeconds*audio.SpeakerRate {
		return 0, ErrFull
	}
	at = q.playhead + int64(len(q.pending))
	q.pending = append(q.pending, samples...)
	return at, nil
}

// Take plays the next n samples. Silence, which does not move the playhead,
// makes up for any that are missing.
func (q *Queue) Take(n int) []int16 {
	q.mu.Lock()
	defer q.mu.Unlock()
	samples := make([]int16, n)
	if taken := copy(samples, q.pending); taken > 0 {
		q.drop(taken)
	}
	return samples
}

// PlayedTo notes that a remote speaker has reached a position. One behind the
// playhead is stale and ignored; one past the end counts as the end.
func (q *Queue) PlayedTo(position int64) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if position > q.playhead {
		q.drop(int(min(position-q.playhead, int64(len(q.pending)))))
	}
}

// Flush drops everything, reports the playhead even if it has not moved, and returns it.
func (q *Queue) Flush() int64 {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.drop(len(q.pending))
	return q.playhead
}

// Pending returns the playhead and a copy of the audio from there on.
func (q *Queue) Pending() (at int64, samples []int16) {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.playhead, slices.Clone(q.pending)
}

func (q *Queue) drop(n int) {
	q.pending = q.pending[n:]
	q.playhead += int64(n)
	q.reports.Send(q.playhead)
}
