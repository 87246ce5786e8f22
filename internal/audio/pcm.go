// Package audio converts, reads and writes the mono 16-bit samples that the
// rest of the program works in.
package audio

import (
	"encoding/binary"
	"errors"
	"io"
	"math"
	"time"
)

// The sample rates, in hertz, at the two ends of a conversation.
const (
	MicrophoneRate = 16000
	SpeakerRate    = 24000
)

// Duration returns how long n samples last at rate.
func Duration(n, rate int) time.Duration {
	return time.Duration(n) * time.Second / time.Duration(rate)
}

// Count returns how many samples d holds at rate.
func Count(d time.Duration, rate int) int {
	return int(d * time.Duration(rate) / time.Second)
}

// Bytes encodes samples as little-endian PCM.
func Bytes(samples []int16) []byte {
	pcm := make([]byte, 0, 2*len(samples))
	for _, s := range samples {
		pcm = binary.LittleEndian.AppendUint16(pcm, uint16(s))
	}
	return pcm
}

// Samples decodes little-endian mono PCM, ignoring an odd last byte.
func Samples(pcm []byte) []int16 {
	return mixDown(pcm, Format{Channels: 1})
}

// Quantize rounds a sample in the range -1 to 1 to 16 bits, clipping beyond it.
func Quantize(x float64) int16 {
	if math.IsNaN(x) {
		return 0
	}
	return int16(math.Round(max(math.MinInt16, min(math.MaxInt16, x*fullScale))))
}

const fullScale = 1 << 15

// An Encoding is the way one sample is stored.
type Encoding int

// The little-endian encodings that [ReadPCM] takes.
const (
	Int16 Encoding = iota
	Uint8
	Int24
	Int32
	Float32
	Float64
)

func (e Encoding) size() int {
	return [...]int{Int16: 2, Uint8: 1, Int24: 3, Int32: 4, Float32: 4, Float64: 8}[e]
}

func (e Encoding) decode(b []byte) float64 {
	le := binary.LittleEndian
	switch e {
	case Uint8:
		return (float64(b[0]) - 128) / 128
	case Int24:
		return float64(int32(b[0])<<8|int32(b[1])<<16|int32(b[2])<<24) / (1 << 31)
	case Int32:
		return float64(int32(le.Uint32(b))) / (1 << 31)
	case Float32:
		return float64(math.Float32frombits(le.Uint32(b)))
	case Float64:
		return math.Float64frombits(le.Uint64(b))
	default:
		return float64(int16(le.Uint16(b))) / fullScale
	}
}

// A Format describes interleaved PCM.
type Format struct {
	Rate     int
	Channels int
	Encoding Encoding
}

// A Sink takes decoded mono samples, which it may keep, and their rate.
type Sink func(samples []int16, rate int) error

// ReadPCM passes the audio in r to sink as it arrives, mixed down to mono.
// Reads may end anywhere: a partial frame is carried into the next one.
func ReadPCM(r io.Reader, f Format, sink Sink) error {
	if err := f.check(); err != nil {
		return err
	}
	frame := f.Channels * f.Encoding.size()
	buf := make([]byte, 16<<10)
	held := 0
	for {
		n, err := r.Read(buf[held:])
		held += n
		if whole := held - held%frame; whole > 0 {
			if err := sink(mixDown(buf[:whole], f), f.Rate); err != nil {
				return err
			}
			held = copy(buf, buf[whole:held])
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
	}
}

func mixDown(pcm []byte, f Format) []int16 {
	size := f.Encoding.size()
	samples := make([]int16, len(pcm)/(size*f.Channels))
	for i := range samples {
		var sum float64
		for range f.Channels {
			sum += f.Encoding.decode(pcm)
			pcm = pcm[size:]
		}
		samples[i] = Quantize(sum / float64(f.Channels))
	}
	return samples
}
