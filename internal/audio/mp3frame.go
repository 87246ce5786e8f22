package audio

import (
	"bufio"
	"io"
)

const (
	mpeg25 = 0
	mpeg2  = 2
	mpeg1  = 3

	mp3HeaderSize = 4
	id3HeaderSize = 10
	maxJunk       = 64 << 10 // bytes between frames
)

// An mp3Header is the first four bytes of a frame.
type mp3Header [mp3HeaderSize]byte

func (h mp3Header) version() int { return int(h[1] >> 3 & 3) }

func (h mp3Header) valid() bool {
	isLayer3 := h[0] == 0xFF && h[1]&0xE6 == 0xE2
	bitrate, rate := h[2]>>4, h[2]>>2&3
	return isLayer3 && h.version() != 1 && bitrate != 0 && bitrate != 15 && rate != 3
}

func (h mp3Header) rate() int {
	divisor := [...]int{mpeg1: 1, mpeg2: 2, mpeg25: 4}[h.version()]
	return [...]int{44100, 48000, 32000}[h[2]>>2&3] / divisor
}

// The rest is for the low sample rates of MPEG-2 and 2.5 only.

func (h mp3Header) frameSize() int {
	kilobits := [...]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}[h[2]>>4]
	return 72000*kilobits/h.rate() + int(h[2]>>1&1)
}

func (h mp3Header) checksumSize() int { return 2 * int(^h[1]&1) }

func (h mp3Header) channels() int {
	if h[3]>>6 == 3 {
		return 1
	}
	return 2
}

func (h mp3Header) sideInfoSize() int { return 1 + 8*h.channels() }

// audioSize returns how many bytes of coded audio a frame's side information declares.
func (h mp3Header) audioSize(side []byte) int {
	const lengthBits, channelBits = 12, 63
	bits := 0
	for channel := range h.channels() {
		length := 0
		for i := range lengthBits {
			at := 8 + h.channels() + channel*channelBits + i
			length = length<<1 | int(side[at/8]>>(7-at%8)&1)
		}
		bits += length
	}
	return (bits + 7) / 8
}

// seekFrame skips tags and junk, and returns the header of the frame that r is then at.
func seekFrame(r *bufio.Reader) (mp3Header, error) {
	for range maxJunk {
		head, err := r.Peek(id3HeaderSize)
		if err != nil {
			return mp3Header{}, err
		}
		if header := mp3Header(head); header.valid() {
			return header, nil
		}
		skip := 1
		if string(head[:3]) == "ID3" {
			skip = id3HeaderSize + (int(head[6]&127)<<21 | int(head[7]&127)<<14 | int(head[8]&127)<<7 | int(head[9]&127))
		}
		if _, err := r.Discard(skip); err != nil {
			return mp3Header{}, err
		}
	}
	return mp3Header{}, io.EOF
}
