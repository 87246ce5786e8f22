package sound

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/voiceagent/voiceagent/internal/audio"
)

const (
	// maxRecorded keeps the file within the 4 GiB that a WAV header can describe.
	maxRecorded = 24 * 60 * 60 * audio.SpeakerRate

	// recorderBacklog is how many periods a slow disk may lag before it holds up the speaker.
	recorderBacklog = 500
)

var errRecordingFull = errors.New("it reached the limit of 24 hours, and holds only those")

// A recorder streams a WAV file from a goroutine of its own, which keeps the
// disk off the sound card's thread.
type recorder struct {
	pieces chan []int16
	result chan error
}

func startRecorder(w io.WriteSeeker) (*recorder, error) {
	// Readers take a length of zero as "up to the end", so even a file cut short by a crash plays.
	if err := writeHeader(w, 0); err != nil {
		return nil, fmt.Errorf("cannot write the recording; name a regular file on a disk with room: %w", err)
	}
	r := &recorder{pieces: make(chan []int16, recorderBacklog), result: make(chan error, 1)}
	go func() { r.result <- r.write(w) }()
	return r, nil
}

func (r *recorder) add(samples []int16) { r.pieces <- samples }

func (r *recorder) finish() error {
	close(r.pieces)
	if err := <-r.result; err != nil {
		return fmt.Errorf("the recording is incomplete: %w", err)
	}
	return nil
}

func (r *recorder) write(w io.WriteSeeker) error {
	buffered := bufio.NewWriterSize(w, 32<<10)
	var count int
	var overflow error
	for samples := range r.pieces {
		if room := maxRecorded - count; len(samples) > room {
			samples, overflow = samples[:room], errRecordingFull
		}
		count += len(samples)
		_, _ = buffered.Write(audio.Bytes(samples)) // Flush returns the first error
	}
	if err := buffered.Flush(); err != nil {
		return err
	}
	return errors.Join(overflow, writeHeader(w, count))
}

func writeHeader(w io.WriteSeeker, count int) error {
	if _, err := w.Seek(0, io.SeekStart); err != nil {
		return err
	}
	_, err := w.Write(audio.WAVHeader(count, audio.SpeakerRate))
	return err
}
