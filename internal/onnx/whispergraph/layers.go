package whispergraph

import (
	"context"
	"math"

	"github.com/voiceagent/voiceagent/internal/onnx/graph"
)

// The largest magnitude of a quantized weight. Processors without VNNI add
// pairs of products in 16 bits, which full-range weights would overflow.
const (
	matMulRange = 63
	lookupRange = 127
)

// A builder adds Whisper's layers to a graph. After an error it reads no more
// weights, so that its callers need check only once.
type builder struct {
	*graph.Graph
	ctx     context.Context
	weights *checkpoint
	model   *Manifest
	err     error
}

func (b *builder) read(name string) (values []float32, shape []int) {
	if b.err == nil {
		b.err = b.ctx.Err()
	}
	if b.err == nil {
		values, shape, b.err = b.weights.read("model." + name)
	}
	if b.err != nil {
		return nil, []int{0, 0}
	}
	return values, shape
}

// floats copies a tensor as it is.
func (b *builder) floats(name string) string {
	values, shape := b.read(name)
	return b.Floats(values, shape...)
}

func (b *builder) add(x, y string) string { return b.Op("Add", nil, x, y) }

func (b *builder) gelu(x string) string { return b.Op(graph.Microsoft+"Gelu", nil, x) }

func (b *builder) norm(name, x string) string {
	return b.Op("LayerNormalization", nil, x, b.floats(name+".weight"), b.floats(name+".bias"))
}

// linear multiplies by int8 weights, and adds the bias if the layer has one.
func (b *builder) linear(name, x string) string {
	values, shape := b.read(name + ".weight")
	outs, ins := shape[0], shape[1]
	rows, scales := quantize(values, outs, matMulRange)
	inputs := []string{x, b.Weight(graph.Int8, transpose(rows, outs, ins), ins, outs), b.Floats(scales, outs)}
	if _, ok := b.weights.tensors["model."+name+".bias"]; ok {
		inputs = append(inputs, "", b.floats(name+".bias"))
	}
	return b.Op(graph.Microsoft+"DynamicQuantizeMatMul", nil, inputs...)
}

// lookup gathers rows of an int8 table.
func (b *builder) lookup(name, indices string) string {
	values, shape := b.read(name + ".weight")
	rows, scales := quantize(values, shape[0], lookupRange)
	picked := b.Op("Gather", nil, b.Weight(graph.Int8, rows, shape...), indices)
	return b.Op("Mul", nil,
		b.Op("Cast", graph.Attributes{"to": int(graph.Float32)}, picked),
		b.Op("Gather", nil, b.Floats(scales, shape[0], 1), indices))
}

// feedForward is the second half of every layer.
func (b *builder) feedForward(layer, x string) string {
	hidden := b.gelu(b.linear(layer+"fc1", b.norm(layer+"final_layer_norm", x)))
	return b.add(x, b.linear(layer+"fc2", hidden))
}

// quantize scales each row on its own, so that its largest value becomes ±limit.
func quantize(values []float32, rows int, limit float32) (quantized []byte, scales []float32) {
	quantized, scales = make([]byte, len(values)), make([]float32, rows)
	for r := range rows {
		width := len(values) / rows
		row := values[r*width:][:width]
		peak := float32(1e-12)
		for _, v := range row {
			peak = max(peak, v, -v)
		}
		scales[r] = peak / limit
		for i, v := range row {
			quantized[r*width+i] = byte(int8(math.RoundToEven(float64(v / scales[r]))))
		}
	}
	return quantized, scales
}

func transpose(m []byte, rows, columns int) []byte {
	t := make([]byte, len(m))
	for r := range rows {
		for c, v := range m[r*columns:][:columns] {
			t[c*rows+r] = v
		}
	}
	return t
}
