package audio

import (
	"bufio"
	"errors"
	"io"
	"slices"
)

// maxReservoir is how far before its own frame a frame's audio may start.
const maxReservoir = 255

// A repacker mends two faults of go-mp3 by moving the same coded audio into
// other frames. The decoder loses a byte of most padded frames at 22.05 kHz,
// which garbles the sound, so the new frames are never padded. And it refuses
// 11.025 and 12 kHz, which are coded just as 16 kHz is, so they are labelled as that.
type repacker struct {
	in        *bufio.Reader
	reservoir []byte // the end of the input's audio so far

	held  []byte // the last new frame, whose end the next one may use
	free  int    // unused bytes at the end of held
	ready []byte
}

func (p *repacker) Read(out []byte) (int, error) {
	for len(p.ready) == 0 {
		err := p.next()
		if atEnd := errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF); atEnd {
			if p.ready, p.held = p.held, nil; len(p.ready) == 0 {
				return 0, io.EOF
			}
		} else if err != nil {
			return 0, err
		}
	}
	n := copy(out, p.ready)
	p.ready = p.ready[n:]
	return n, nil
}

func (p *repacker) next() error {
	header, err := seekFrame(p.in)
	if err != nil {
		return err
	}
	frame := make([]byte, header.frameSize())
	if _, err := io.ReadFull(p.in, frame); err != nil {
		return err
	}
	bodyAt := mp3HeaderSize + header.checksumSize() + header.sideInfoSize()
	if header.version() == mpeg1 || bodyAt > len(frame) {
		return nil // junk that looked like a frame
	}
	side := frame[bodyAt-header.sideInfoSize() : bodyAt]
	start := len(p.reservoir) - int(side[0])
	all := slices.Concat(p.reservoir, frame[bodyAt:])
	p.reservoir = all[max(0, len(all)-maxReservoir):]
	if start >= 0 { // else its audio starts before the file does
		p.pack(header, side, all[start:min(len(all), start+header.audioSize(side))])
	}
	return nil
}

// pack puts audio as early as it can, in a frame of the highest bit rate.
func (p *repacker) pack(header mp3Header, side, audio []byte) {
	const highestBitrate, rate16kHz, noChecksum = 14 << 4, 2 << 2, 1
	header[2] = highestBitrate | header[2]&(3<<2)
	if header.version() == mpeg25 {
		header[2] = highestBitrate | rate16kHz
	}
	header[1] |= mpeg2<<3 | noChecksum

	early := min(p.free, maxReservoir)
	audio = audio[copy(p.held[len(p.held)-early:], audio):]
	frame := make([]byte, header.frameSize())
	copy(frame, header[:])
	body := frame[mp3HeaderSize+copy(frame[mp3HeaderSize:], side):]
	frame[mp3HeaderSize] = byte(early)
	p.ready, p.held, p.free = p.held, frame, len(body)-copy(body, audio)
}
