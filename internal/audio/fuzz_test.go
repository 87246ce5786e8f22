package audio

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"testing"
	"testing/iotest"
)

// readsAlike returns a stream's audio, after checking that it does not depend on how the bytes arrive.
func readsAlike(t *testing.T, read func(io.Reader, Sink) error, data []byte) (samples []int16, rate int) {
	t.Helper()
	var results [2][]int16
	var errs [2]error
	for i, r := range []io.Reader{bytes.NewReader(data), iotest.DataErrReader(iotest.OneByteReader(bytes.NewReader(data)))} {
		errs[i] = read(r, func(piece []int16, at int) error {
			if at < minRate || at > maxRate || rate != 0 && at != rate {
				t.Fatalf("the rate went from %d to %d", rate, at)
			}
			results[i], rate = append(results[i], piece...), at
			return nil
		})
	}
	if errs[0] != nil && !errors.Is(errs[0], errFormat) {
		t.Errorf("%v is not a format error", errs[0])
	}
	if !slices.Equal(results[0], results[1]) || fmt.Sprint(errs[0]) != fmt.Sprint(errs[1]) {
		t.Errorf("at once: %d samples, %v; byte by byte: %d, %v", len(results[0]), errs[0], len(results[1]), errs[1])
	}
	return results[0], rate
}

func snippet() []int16 { return chirps(MicrophoneRate)[1000:1400] }

// addConverted seeds f with what SoX makes of a snippet.
func addConverted(f *testing.F, name string, options ...string) {
	source := save(f, "source.wav", WAV(snippet(), MicrophoneRate))
	for _, o := range options {
		content, err := os.ReadFile(convert(f, source, name, o))
		if err != nil {
			f.Fatal(err)
		}
		f.Add(content)
	}
}

func FuzzWAV(f *testing.F) {
	addConverted(f, "a.wav", "-b 8", "-b 16", "-c 3 -b 24", "-e floating-point -b 64")
	f.Fuzz(func(t *testing.T, data []byte) {
		samples, rate := readsAlike(t, ReadWAV, data)
		if len(samples) > len(data) {
			t.Errorf("%d samples came of %d bytes", len(samples), len(data))
		}
		if len(samples) == 0 {
			return
		}
		if again, at := readsAlike(t, ReadWAV, WAV(samples, rate)); !slices.Equal(again, samples) || at != rate {
			t.Error("the audio changed on being saved and read again")
		}
	})
}

func FuzzMP3(f *testing.F) {
	addConverted(f, "a.mp3", "-r 11025", "-r 22050 -c 2", "-r 44100 --comment Title=Tagged")
	f.Fuzz(func(t *testing.T, data []byte) {
		const mostForEachByte = 576 / 24 // the shortest frame
		if samples, _ := readsAlike(t, ReadMP3, data); len(samples) > mostForEachByte*(len(data)+24) {
			t.Errorf("%d samples came of %d bytes", len(samples), len(data))
		}
	})
}

// FuzzRepack goes past the decoder's guard against panics, which would hide the repacker's own.
func FuzzRepack(f *testing.F) {
	addConverted(f, "a.mp3", "-r 11025", "-r 12000 -c 2", "-r 22050 -c 2 -C 160")
	repack := func(t *testing.T, r io.Reader) []byte {
		out, err := io.ReadAll(&repacker{in: bufio.NewReader(r)})
		if err != nil {
			t.Fatal(err)
		}
		return out
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		out := repack(t, bytes.NewReader(data))
		if !bytes.Equal(out, repack(t, iotest.OneByteReader(bytes.NewReader(data)))) {
			t.Error("the frames depend on how the bytes arrive")
		}
		for rest := out; len(rest) > 0; {
			header := mp3Header(rest)
			if padded := header[2]&2 != 0; !header.valid() || header.version() != mpeg2 || padded || header.frameSize() > len(rest) {
				t.Fatalf("the decoder cannot take the frame % x, %d bytes from the end", header, len(rest))
			}
			rest = rest[header.frameSize():]
		}
	})
}
