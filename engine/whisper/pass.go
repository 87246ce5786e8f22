package whisper

import (
	"context"
	"maps"

	"github.com/voiceagent/voiceagent/internal/onnx"
	"github.com/voiceagent/voiceagent/internal/onnx/whispergraph"
)

// A pass is the decoder at work on one window of audio.
type pass struct {
	model  *model
	inputs onnx.Tensors // for the next run
	owned  onnx.Tensors // those that are not borrowed from another pass
	length int          // of the tokens so far
	logits []float32    // for the next one
}

// encode starts a pass, which the caller must close.
func (m *model) encode(ctx context.Context, samples []int16) (*pass, error) {
	mel, frames := m.spectrum.logMel(samples)
	features, err := m.runtime.Floats(mel, 1, whispergraph.Bands, frames)
	if err != nil {
		return nil, err
	}
	defer features.Close()
	inputs, err := m.encoder.Run(ctx, onnx.Tensors{whispergraph.Features: features}, m.CrossNames()...)
	if err != nil {
		return nil, err
	}
	for _, name := range m.PastNames() {
		if inputs[name], err = m.runtime.Floats(nil, 1, m.Heads, 0, whispergraph.HeadSize); err != nil {
			inputs.Close()
			return nil, err
		}
	}
	return &pass{model: m, inputs: inputs, owned: maps.Clone(inputs)}, nil
}

// fork returns a pass that goes its own way from here. Until it is closed, p
// must be neither fed nor closed.
func (p *pass) fork() *pass {
	return &pass{model: p.model, inputs: maps.Clone(p.inputs), owned: onnx.Tensors{}, length: p.length}
}

// feed gives the decoder more tokens and updates p.logits.
func (p *pass) feed(ctx context.Context, tokens ...int) error {
	m := p.model
	var ids, positions []int64
	for _, token := range tokens {
		ids, positions = append(ids, int64(token)), append(positions, int64(p.length))
		p.length++
	}
	for name, values := range map[string][]int64{whispergraph.Tokens: ids, whispergraph.Positions: positions} {
		t, err := m.runtime.Ints(values, 1, len(values))
		if err != nil {
			return err
		}
		p.set(name, t)
	}
	present := m.PresentNames()
	out, err := m.decoder.Run(ctx, p.inputs, append(present, whispergraph.Logits)...)
	if err != nil {
		return err
	}
	defer out[whispergraph.Logits].Close()
	for i, name := range m.PastNames() {
		p.set(name, out[present[i]])
	}
	p.logits, err = out[whispergraph.Logits].AppendFloats(p.logits[:0])
	return err
}

func (p *pass) set(name string, t *onnx.Tensor) {
	p.inputs[name] = t
	p.owned.Set(name, t)
}

func (p *pass) close() { p.owned.Close() }
