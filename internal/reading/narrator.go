package reading

import (
	"context"
	"sync"
	"time"

	"github.com/voiceagent/voiceagent/internal/prose"
	"github.com/voiceagent/voiceagent/internal/protocol"
	"github.com/voiceagent/voiceagent/internal/route"
	"github.com/voiceagent/voiceagent/voice"
)

const (
	// letterTime is on the quick side of speech, so that estimates come early.
	letterTime = time.Second / 16

	// lead is how long before its turn a sentence goes to be synthesized.
	lead = 2500 * time.Millisecond

	// The model is told of progress at most once in so many sentences, and so many times.
	minNoteGap, maxNotes = 8, 10
)

// A narrator is one job's reading. What the speaker has been given cannot be
// taken back, so it is given sentences only shortly before they are due: when
// the page goes, the voice stops too.
type narrator struct {
	env    route.Env
	out    voice.Output
	queued sync.WaitGroup // the batches that have not been played out
}

// A batch is sentences that have gone to the speaker together.
type batch struct {
	began  chan struct{} // signals each sentence; closed once they have been played, or have failed
	failed error
}

// read reads from a bookmark and moves it along. It returns nil at the end of the text or of its page.
func (n *narrator) read(ctx context.Context, b *bookmark) error {
	from, total, book := b.index, len(b.Sentences), n.env.Book()
	if from >= total {
		return nil
	}
	n.out.Note(book.Say(readingLine(b.Selected), from+1, total))
	noted := from
	for next := from; next < total; {
		start := next
		next = n.endOfBatch(b.Sentences, start)
		sounding := n.queue(b.Sentences[start:next])
		for index := start; index < next; index++ {
			if err := sounding.await(ctx, nil); err != nil {
				return err
			}
			if b.index = index; !n.show(ctx, b, index == from) {
				return nil
			}
			if index-noted >= max(minNoteGap, total/maxNotes) {
				noted = index
				n.out.Note(book.Say(progressLine(), index+1))
			}
		}
		var due <-chan time.Time
		if next < total {
			due = time.After(n.duration(b.Sentences[next-1]) - lead)
		}
		if err := sounding.await(ctx, due); err != nil || !n.show(ctx, b, false) {
			return err
		}
	}
	if b.Cut {
		n.out.Say(book.Say(pastLimit.line()))
	}
	return nil
}

// endOfBatch takes sentences up to one that is long enough to cover the synthesis of the next.
func (n *narrator) endOfBatch(sentences []string, start int) int {
	const maxBatch = 3
	end := start + 1
	for end < min(len(sentences), start+maxBatch) && n.duration(sentences[end-1]) < lead/2 {
		end++
	}
	return end
}

func (n *narrator) duration(sentence string) time.Duration {
	return time.Duration(float64(prose.Weight(sentence)) * float64(letterTime) / n.env.Settings().Float("speak.speed"))
}

func (n *narrator) queue(sentences []string) *batch {
	b := &batch{began: make(chan struct{}, len(sentences))}
	n.queued.Go(func() {
		defer close(b.began)
		b.failed = n.out.Read(sentences, func(int) { b.began <- struct{}{} })
	})
	return b
}

// await waits until the batch's next sentence begins, the batch is over, or it is time.
func (b *batch) await(ctx context.Context, due <-chan time.Time) error {
	select {
	case _, more := <-b.began:
		if !more {
			return b.failed
		}
	case <-due:
	case <-ctx.Done():
	}
	return ctx.Err()
}

// show highlights the bookmark's sentence. It returns false if the page has gone or may no longer be read.
func (n *narrator) show(ctx context.Context, b *bookmark, seek bool) bool {
	there, err := show.Call(ctx, n.env, showArgs{protocol.Spotlight{Pin: b.Pin, Index: b.index, Seek: seek}, b.URL, b.PDF})
	return err == nil && there || ctx.Err() != nil
}
