package audio

import (
	"bufio"
	"errors"
	"io"

	"github.com/hajimehoshi/go-mp3"
)

var errNoFrames = errors.New("it holds no audio")

// ReadMP3 passes the audio in an MP3 stream to sink as it arrives.
func ReadMP3(r io.Reader, sink Sink) error {
	decoder := &mp3Reader{source: &watchedReader{r: r}}
	if err := decoder.open(); err != nil {
		return err
	}
	return ReadPCM(decoder, Format{Rate: decoder.rate, Channels: 2}, sink)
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
	rate   int
}

func (m *mp3Reader) open() (err error) {
	defer func() { err = m.explain(recover(), err) }()
	buffered := bufio.NewReader(m.source)
	header, err := seekFrame(buffered)
	if err != nil {
		return errNoFrames
	}
	var frames io.Reader = buffered
	switch m.rate = header.rate(); m.rate {
	case 8000:
		return errors.New("8 kHz is not supported in this format")
	case 11025, 12000, 22050:
		frames = &repacker{in: buffered}
	}
	if m.pcm, err = mp3.NewDecoder(frames); errors.Is(err, io.EOF) {
		return errNoFrames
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
