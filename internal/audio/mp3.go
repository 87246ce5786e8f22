package audio

import (
	"errors"
	"io"

	"github.com/hajimehoshi/go-mp3"
)

// ReadMP3 passes the audio in an MP3 stream to sink as it arrives.
func ReadMP3(r io.Reader, sink Sink) error {
	// Hiding any Seek method keeps the decoder from scanning the whole input first.
	source := &watchedReader{r: r}
	decoder := &mp3Reader{source: source}
	if err := decoder.open(); err != nil {
		return err
	}
	return ReadPCM(decoder, Format{Rate: decoder.pcm.SampleRate(), Channels: 2}, sink)
}

// watchedReader remembers a failure of the input, which the decoder would
// report as if the audio were at fault.
type watchedReader struct {
	r   io.Reader
	err error
}

func (w *watchedReader) Read(p []byte) (int, error) {
	n, err := w.r.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		w.err = err
	}
	return n, err
}

// mp3Reader turns the decoder's panics on damaged frames into errors.
type mp3Reader struct {
	source *watchedReader
	pcm    *mp3.Decoder
}

func (m *mp3Reader) open() (err error) {
	defer func() { err = m.explain(recover(), err) }()
	if m.pcm, err = mp3.NewDecoder(m.source); errors.Is(err, io.EOF) {
		return errors.New("no audio frames")
	}
	return err
}

func (m *mp3Reader) Read(p []byte) (n int, err error) {
	defer func() { err = m.explain(recover(), err) }()
	return m.pcm.Read(p)
}

func (m *mp3Reader) explain(panicked any, err error) error {
	switch {
	case m.source.err != nil:
		return m.source.err
	case panicked != nil:
		return formatError("the MP3 file is damaged")
	case err == nil || errors.Is(err, io.EOF):
		return err
	default:
		return formatError("the MP3 file cannot be decoded (%v); save it as WAV", err)
	}
}
