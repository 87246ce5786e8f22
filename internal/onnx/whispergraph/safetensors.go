package whispergraph

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
)

const maxHeaderSize = 1 << 20

// A checkpoint reads tensors from a safetensors file, one at a time.
type checkpoint struct {
	file    io.ReaderAt
	start   int64 // of the data
	tensors map[string]struct {
		Type    string   `json:"dtype"`
		Shape   []int    `json:"shape"`
		Offsets [2]int64 `json:"data_offsets"`
	}
}

func openCheckpoint(file io.ReaderAt) (*checkpoint, error) {
	var prefix [8]byte
	if _, err := file.ReadAt(prefix[:], 0); err != nil {
		return nil, err
	}
	size := binary.LittleEndian.Uint64(prefix[:])
	if size > maxHeaderSize {
		return nil, errors.New("the weights are not in safetensors format")
	}
	c := &checkpoint{file: file, start: int64(len(prefix)) + int64(size)}
	header := io.NewSectionReader(file, int64(len(prefix)), int64(size))
	return c, json.NewDecoder(header).Decode(&c.tensors)
}

func (c *checkpoint) read(name string) (values []float32, shape []int, err error) {
	t := c.tensors[name]
	if t.Type != "F32" {
		return nil, nil, fmt.Errorf("the weights have no float tensor %s", name)
	}
	values = make([]float32, 0, (t.Offsets[1]-t.Offsets[0])/4)
	buf := make([]byte, 1<<16)
	for at := t.Offsets[0]; at < t.Offsets[1]; at += int64(len(buf)) {
		buf = buf[:min(int64(len(buf)), t.Offsets[1]-at)]
		if _, err := c.file.ReadAt(buf, c.start+at); err != nil {
			return nil, nil, fmt.Errorf("reading %s: %w", name, err)
		}
		for b := buf; len(b) >= 4; b = b[4:] {
			values = append(values, math.Float32frombits(binary.LittleEndian.Uint32(b)))
		}
	}
	return values, t.Shape, nil
}

// layers counts the layers of the encoder or the decoder.
func (c *checkpoint) layers(half string) int {
	n := 0
	for c.tensors[fmt.Sprintf("model.%s.layers.%d.fc1.weight", half, n)].Type != "" {
		n++
	}
	return n
}
