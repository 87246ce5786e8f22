// Package graph writes ONNX models. It covers the few messages of onnx.proto
// that a feed-forward model needs; the numbers in it are that file's fields.
package graph

import (
	"encoding/binary"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// A Type is a tensor's element type.
type Type int

// The element types.
const (
	Float32 Type = 1
	Int8    Type = 3
	Int64   Type = 7
)

// Microsoft prefixes the name of an operator that only ONNX Runtime has.
const Microsoft = microsoftDomain + ":"

const (
	microsoftDomain = "com.microsoft"
	irVersion       = 9
	opset           = 20

	// alignment lets every system map a weight straight from its file.
	alignment = 64
)

// Attributes are an operator's settings. Each is an int or an []int.
type Attributes map[string]any

// A Graph is a model under construction. Values in it go by name.
type Graph struct {
	body  message
	names int

	weights     io.Writer
	weightsName string
	written     int
	err         error
}

// New starts a graph. Its weights are streamed to w, which the finished model
// expects to find beside it as weightsName.
func New(w io.Writer, weightsName string) *Graph {
	return &Graph{body: message{}.text(2, "main"), weights: w, weightsName: weightsName}
}

// Any stands for a dimension that may differ from run to run.
const Any = -1

// Input declares an input and returns its name.
func (g *Graph) Input(name string, t Type, shape ...int) string {
	var dims message
	for _, n := range shape {
		var dim message
		if n != Any {
			dim = dim.number(1, n)
		}
		dims = dims.bytes(1, dim)
	}
	g.body = g.body.bytes(11, valueInfo(name, message{}.number(1, int(t)).bytes(2, dims)))
	return name
}

// Output makes a value of floats an output under the given name.
func (g *Graph) Output(name, value string) {
	g.node("Identity", nil, []string{value}, []string{name})
	g.body = g.body.bytes(12, valueInfo(name, message{}.number(1, int(Float32))))
}

func valueInfo(name string, tensorType message) message {
	return message{}.text(1, name).bytes(2, message{}.bytes(1, tensorType))
}

// Op adds an operator with one output. An empty input is one left out.
func (g *Graph) Op(op string, attrs Attributes, inputs ...string) string {
	return g.MultiOp(op, 1, attrs, inputs...)[0]
}

// MultiOp adds an operator with n outputs.
func (g *Graph) MultiOp(op string, n int, attrs Attributes, inputs ...string) []string {
	outputs := make([]string, n)
	for i := range outputs {
		outputs[i] = g.newName()
	}
	g.node(op, attrs, inputs, outputs)
	return outputs
}

func (g *Graph) node(op string, attrs Attributes, inputs, outputs []string) {
	var node message
	for _, name := range inputs {
		node = node.text(1, name)
	}
	for _, name := range outputs {
		node = node.text(2, name)
	}
	op, isMicrosoft := strings.CutPrefix(op, Microsoft)
	if isMicrosoft {
		node = node.text(7, microsoftDomain)
	}
	node = node.text(4, op)
	for _, name := range slices.Sorted(maps.Keys(attrs)) {
		node = node.bytes(5, attribute(name, attrs[name]))
	}
	g.body = g.body.bytes(1, node)
}

func attribute(name string, value any) message {
	const kindInt, kindInts = 2, 7
	m := message{}.text(1, name)
	switch v := value.(type) {
	case int:
		return m.number(20, kindInt).number(3, v)
	case []int:
		return m.number(20, kindInts).number(8, v...)
	default:
		panic(fmt.Sprintf("graph: attribute %s is a %T", name, value))
	}
}

// Ints adds a short constant list, such as a shape.
func (g *Graph) Ints(values ...int) string {
	name := g.newName()
	g.body = g.body.bytes(5, tensor(name, Int64, len(values)).number(7, values...))
	return name
}

// Weight adds a constant whose little-endian data goes to the weights file.
func (g *Graph) Weight(t Type, data []byte, shape ...int) string {
	const external = 1
	entry := func(key, value string) message { return message{}.text(1, key).text(2, value) }

	g.write(make([]byte, -g.written&(alignment-1)))
	name := g.newName()
	g.body = g.body.bytes(5, tensor(name, t, shape...).number(14, external).
		bytes(13, entry("location", g.weightsName)).
		bytes(13, entry("offset", strconv.Itoa(g.written))).
		bytes(13, entry("length", strconv.Itoa(len(data)))))
	g.write(data)
	return name
}

// Floats is Weight for floats.
func (g *Graph) Floats(values []float32, shape ...int) string {
	data, _ := binary.Append(nil, binary.LittleEndian, values) // fails only for other types
	return g.Weight(Float32, data, shape...)
}

func tensor(name string, t Type, shape ...int) message {
	return message{}.number(1, shape...).number(2, int(t)).text(8, name)
}

func (g *Graph) write(data []byte) {
	if g.err == nil {
		_, g.err = g.weights.Write(data)
		g.written += len(data)
	}
}

func (g *Graph) newName() string {
	g.names++
	return "v" + strconv.Itoa(g.names)
}

// Model returns the contents of the .onnx file, or the first error in writing weights.
func (g *Graph) Model() ([]byte, error) {
	return message{}.number(1, irVersion).bytes(7, g.body).
		bytes(8, message{}.number(2, opset)).
		bytes(8, message{}.text(1, microsoftDomain).number(2, 1)), g.err
}
