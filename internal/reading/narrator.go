package reading

import (
	"context"
	"errors"

	"github.com/voiceagent/voiceagent/internal/protocol"
	"github.com/voiceagent/voiceagent/internal/route"
	"github.com/voiceagent/voiceagent/voice"
)

// The model is told of progress at most once in so many sentences, and so many times.
const minNoteGap, maxNotes = 8, 10

var errPageGone = errors.New("the page has gone")

// A narrator is one job's reading.
type narrator struct {
	env route.Env
	out voice.Output
}

// read reads from a bookmark and moves it along. It returns nil at the end of the text or of its page.
func (n *narrator) read(ctx context.Context, b *bookmark) error {
	from, total, book := b.index, len(b.Sentences), n.env.Book()
	if from >= total {
		return nil
	}
	opening := "reading_page"
	if b.Selected {
		opening = "reading_selection"
	}
	n.out.Note(book.Say(lines()[opening], from+1, total))
	noted := from
	err := n.out.Read(ctx, b.Sentences[from:], func(i int) error {
		if b.index = from + i; !n.show(ctx, b, i == 0) {
			return errPageGone
		}
		if b.index-noted >= max(minNoteGap, total/maxNotes) {
			noted = b.index
			n.out.Note(book.Say(lines()["progress"], b.index+1))
		}
		return ctx.Err()
	})
	switch {
	case errors.Is(err, errPageGone):
		return nil
	case err == nil && b.Cut:
		n.out.Say(book.Say(pastLimit.line()))
	}
	return err
}

// show highlights the bookmark's sentence. It returns false if the page has gone or may no longer be read.
func (n *narrator) show(ctx context.Context, b *bookmark, seek bool) bool {
	there, err := show.Call(ctx, n.env, showArgs{protocol.Spotlight{Pin: b.Pin, Index: b.index, Seek: seek}, b.URL, b.PDF})
	return err == nil && there || ctx.Err() != nil
}
