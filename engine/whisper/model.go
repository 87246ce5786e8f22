package whisper

import (
	"context"
	"path/filepath"

	"github.com/voiceagent/voiceagent/internal/onnx"
	"github.com/voiceagent/voiceagent/internal/onnx/whispergraph"
)

// A model is a loaded Whisper. It serves one call at a time.
type model struct {
	*whispergraph.Manifest
	vocabulary whispergraph.Vocabulary
	languages  languages
	spectrum   *spectrum

	runtime          *onnx.Runtime
	encoder, decoder *onnx.Session
}

func loadModel(opts Options) (*model, error) {
	const what = "The Whisper model"
	manifest, err := whispergraph.Open(opts.Model)
	if err != nil {
		return nil, notSetUp(what, err)
	}
	// Damaged weights would load, and then mishear without a word of warning.
	if err := manifest.Verify(opts.Model); err != nil {
		return nil, notSetUp(what, err)
	}
	m := &model{Manifest: manifest, spectrum: newSpectrum()}
	if m.languages, err = newLanguages(manifest.Languages, opts.Language, opts.Likely); err != nil {
		return nil, err
	}
	if m.vocabulary, err = whispergraph.ReadVocabulary(opts.Model); err != nil {
		return nil, notSetUp(what, err)
	}
	if m.runtime, err = onnx.Open(opts.Runtime); err != nil {
		return nil, notSetUp("ONNX Runtime", err)
	}
	if m.encoder, err = m.runtime.Load(filepath.Join(opts.Model, whispergraph.EncoderFile)); err != nil {
		return nil, notSetUp(what, err)
	}
	if m.decoder, err = m.runtime.Load(filepath.Join(opts.Model, whispergraph.DecoderFile)); err != nil {
		m.Close()
		return nil, notSetUp(what, err)
	}
	return m, nil
}

func (m *model) Close() {
	m.encoder.Close()
	m.decoder.Close()
}

// A pass is the decoder at work on one window of audio.
type pass struct {
	model  *model
	inputs onnx.Tensors
	length int       // of the tokens so far
	logits []float32 // for the next one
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
	return &pass{model: m, inputs: inputs}, nil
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
		p.inputs.Set(name, t)
	}
	present := m.PresentNames()
	out, err := m.decoder.Run(ctx, p.inputs, append(present, whispergraph.Logits)...)
	if err != nil {
		return err
	}
	defer out[whispergraph.Logits].Close()
	for i, name := range m.PastNames() {
		p.inputs.Set(name, out[present[i]])
	}
	p.logits, err = out[whispergraph.Logits].AppendFloats(p.logits[:0])
	return err
}

func (p *pass) close() { p.inputs.Close() }
