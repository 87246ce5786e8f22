// Package toy makes the files of a very small Whisper with random weights, for
// tests of what fetches and converts the real ones.
package toy

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
)

const width, hidden, layers = 128, 32, 2

// Files returns the model's files by name, the same every time. Its tokens are
// "a", " b", "é" and a newline.
func Files() map[string][]byte {
	return map[string][]byte{
		"model.safetensors":      weights(),
		"vocab.json":             []byte(`{"a": 0, "Ġb": 1, "Ã©": 2, "Ċ": 3}`),
		"generation_config.json": []byte(`{"lang_to_id": {"<|en|>": 2}, "suppress_tokens": [3]}`),
	}
}

func weights() []byte {
	var data []byte
	header := map[string]any{"__metadata__": map[string]string{"format": "pt"}}
	random := rand.New(rand.NewPCG(1, 2))
	tensor := func(name string, shape ...int) {
		start, count := len(data), 1
		for _, n := range shape {
			count *= n
		}
		for range count {
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(float32(random.NormFloat64())/4))
		}
		header["model."+name] = map[string]any{"dtype": "F32", "shape": shape, "data_offsets": []int{start, len(data)}}
	}
	layer := func(name string, shape ...int) {
		tensor(name+".weight", shape...)
		tensor(name+".bias", shape[0])
	}
	attention := func(name string) {
		tensor(name+".k_proj.weight", width, width)
		for _, part := range []string{".q_proj", ".v_proj", ".out_proj"} {
			layer(name+part, width, width)
		}
		layer(name+"_layer_norm", width)
	}

	layer("encoder.conv1", width, 80, 3)
	layer("encoder.conv2", width, width, 3)
	tensor("decoder.embed_tokens.weight", 4, width)
	for _, half := range []string{"encoder", "decoder"} {
		tensor(half+".embed_positions.weight", 16, width)
		layer(half+".layer_norm", width)
		for i := range layers {
			prefix := fmt.Sprintf("%s.layers.%d.", half, i)
			attention(prefix + "self_attn")
			if half == "decoder" {
				attention(prefix + "encoder_attn")
			}
			layer(prefix+"final_layer_norm", width)
			layer(prefix+"fc1", hidden, width)
			layer(prefix+"fc2", width, hidden)
		}
	}
	text, _ := json.Marshal(header) // it holds only strings and integers
	return append(append(binary.LittleEndian.AppendUint64(nil, uint64(len(text))), text...), data...)
}
