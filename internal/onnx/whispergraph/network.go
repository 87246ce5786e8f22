package whispergraph

import (
	"fmt"

	"github.com/voiceagent/voiceagent/internal/onnx/graph"
)

const attention = graph.Microsoft + "MultiHeadAttention"

func (b *builder) encoder() {
	x := b.Input(Features, graph.Float32, 1, Bands, graph.Any)
	for i, name := range []string{"encoder.conv1", "encoder.conv2"} {
		window := graph.Attributes{"pads": []int{1, 1}, "strides": []int{i + 1}}
		x = b.gelu(b.Op("Conv", window, x, b.floats(name+".weight"), b.floats(name+".bias")))
	}
	x = b.Op("Transpose", graph.Attributes{"perm": []int{0, 2, 1}}, x)

	// Cutting the position table to the input is what allows a short window.
	length := b.Op("Shape", graph.Attributes{"start": 1, "end": 2}, x)
	x = b.add(x, b.Op("Slice", nil, b.floats("encoder.embed_positions.weight"), b.Ints(0), length))

	for i := range b.weights.layers("encoder") {
		layer := fmt.Sprintf("encoder.layers.%d.", i)
		q, k, v := b.selfProjections(layer, x)
		mixed := b.Op(attention, graph.Attributes{"num_heads": b.model.Heads}, q, k, v)
		x = b.feedForward(layer, b.add(x, b.linear(layer+"self_attn.out_proj", mixed)))
	}
	x = b.norm("encoder.layer_norm", x)

	// The decoder's view of the audio is the same for every token.
	cross := b.model.CrossNames()
	for i := range b.model.Layers {
		layer := fmt.Sprintf("decoder.layers.%d.", i)
		b.Output(cross[2*i], b.byHead(b.linear(layer+"encoder_attn.k_proj", x)))
		b.Output(cross[2*i+1], b.byHead(b.linear(layer+"encoder_attn.v_proj", x)))
	}
}

func (b *builder) decoder() {
	cache := func(name string) string {
		return b.Input(name, graph.Float32, 1, b.model.Heads, graph.Any, HeadSize)
	}
	tokens := b.Input(Tokens, graph.Int64, 1, graph.Any)
	positions := b.Input(Positions, graph.Int64, 1, graph.Any)
	x := b.add(b.lookup("decoder.embed_tokens", tokens),
		b.Op("Gather", nil, b.floats("decoder.embed_positions.weight"), positions))

	cross, past, present := b.model.CrossNames(), b.model.PastNames(), b.model.PresentNames()
	for i := range b.model.Layers {
		layer := fmt.Sprintf("decoder.layers.%d.", i)
		key, value := 2*i, 2*i+1

		q, k, v := b.selfProjections(layer, x)
		self := b.MultiOp(attention, 3, graph.Attributes{"num_heads": b.model.Heads, "unidirectional": 1},
			q, k, v, "", "", "", cache(past[key]), cache(past[value]))
		b.Output(present[key], self[1])
		b.Output(present[value], self[2])
		x = b.add(x, b.linear(layer+"self_attn.out_proj", self[0]))

		q = b.linear(layer+"encoder_attn.q_proj", b.norm(layer+"encoder_attn_layer_norm", x))
		heard := b.Op(attention, graph.Attributes{"num_heads": b.model.Heads}, q, cache(cross[key]), cache(cross[value]))
		x = b.feedForward(layer, b.add(x, b.linear(layer+"encoder_attn.out_proj", heard)))
	}
	last := b.Op("Gather", graph.Attributes{"axis": 1}, x, b.Ints(-1))
	b.Output(Logits, b.linear("decoder.embed_tokens", b.norm("decoder.layer_norm", last)))
}

func (b *builder) selfProjections(layer, x string) (query, key, value string) {
	x = b.norm(layer+"self_attn_layer_norm", x)
	return b.linear(layer+"self_attn.q_proj", x), b.linear(layer+"self_attn.k_proj", x), b.linear(layer+"self_attn.v_proj", x)
}

// byHead reshapes [1, length, width] to [1, heads, length, HeadSize].
func (b *builder) byHead(x string) string {
	x = b.Op("Reshape", nil, x, b.Ints(1, -1, b.model.Heads, HeadSize))
	return b.Op("Transpose", graph.Attributes{"perm": []int{0, 2, 1, 3}}, x)
}
