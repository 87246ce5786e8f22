package audio

import (
	"encoding/binary"
	"errors"
	"io"
	"math"
)

const (
	wavPCM        = 1
	wavFloat      = 3
	wavExtensible = 0xFFFE

	wavHeaderSize = 44
	maxFormatSize = 1024
)

// WAV encodes mono samples as a 16-bit WAV file.
func WAV(samples []int16, rate int) []byte {
	return append(WAVHeader(len(samples), rate), Bytes(samples)...)
}

// WAVHeader returns the bytes that precede n mono 16-bit samples in a WAV file.
func WAVHeader(n, rate int) []byte {
	le := binary.LittleEndian
	h := append(make([]byte, 0, wavHeaderSize), "RIFF"...)
	h = le.AppendUint32(h, uint32(wavHeaderSize-8+2*n))
	h = append(h, "WAVEfmt "...)
	h = le.AppendUint32(h, 16)
	h = le.AppendUint16(h, wavPCM)
	h = le.AppendUint16(h, 1)
	h = le.AppendUint32(h, uint32(rate))
	h = le.AppendUint32(h, uint32(2*rate))
	h = le.AppendUint16(h, 2)
	h = le.AppendUint16(h, 16)
	h = append(h, "data"...)
	return le.AppendUint32(h, uint32(2*n))
}

// ReadWAV passes the audio in a WAV stream to sink as it arrives.
func ReadWAV(r io.Reader, sink Sink) error {
	var riff [12]byte
	if _, err := io.ReadFull(r, riff[:]); err != nil {
		return cutShort(err)
	}
	if !isWAV(riff[:]) {
		return formatError("it is not a WAV file")
	}
	var format *Format
	for {
		var chunk [8]byte
		if _, err := io.ReadFull(r, chunk[:]); err != nil {
			return cutShort(err)
		}
		size := int64(binary.LittleEndian.Uint32(chunk[4:]))
		padded := size + size%2
		switch string(chunk[:4]) {
		case "fmt ":
			f, err := readWAVFormat(r, padded)
			if err != nil {
				return err
			}
			format = &f
		case "data":
			if format == nil {
				return formatError("the WAV file's audio comes before its format")
			}
			// A program that writes to a pipe cannot go back to fill in the size.
			if size != 0 && size != math.MaxUint32 {
				r = io.LimitReader(r, size)
			}
			return ReadPCM(r, *format, sink)
		default:
			if _, err := io.CopyN(io.Discard, r, padded); err != nil {
				return cutShort(err)
			}
		}
	}
}

func isWAV(head []byte) bool {
	return len(head) >= 12 && (string(head[:4]) == "RIFF" || string(head[:4]) == "RF64") && string(head[8:12]) == "WAVE"
}

func readWAVFormat(r io.Reader, size int64) (Format, error) {
	if size < 16 || size > maxFormatSize {
		return Format{}, formatError("the WAV file's header is damaged")
	}
	b := make([]byte, size)
	if _, err := io.ReadFull(r, b); err != nil {
		return Format{}, cutShort(err)
	}
	le := binary.LittleEndian
	tag, bits := le.Uint16(b), le.Uint16(b[14:])
	if tag == wavExtensible && size >= 26 {
		tag = le.Uint16(b[24:])
	}
	encoding, ok := map[[2]uint16]Encoding{
		{wavPCM, 8}: Uint8, {wavPCM, 16}: Int16, {wavPCM, 24}: Int24, {wavPCM, 32}: Int32,
		{wavFloat, 32}: Float32, {wavFloat, 64}: Float64,
	}[[2]uint16{tag, bits}]
	if !ok {
		return Format{}, formatError("the WAV file is compressed (format %#x, %d bits); save it as PCM", tag, bits)
	}
	return Format{Rate: int(le.Uint32(b[4:])), Channels: int(le.Uint16(b[2:])), Encoding: encoding}, nil
}

func cutShort(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return formatError("the WAV file ends before its audio begins")
	}
	return err
}
