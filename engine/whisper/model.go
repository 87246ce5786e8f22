package whisper

import (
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

	prompted     string
	promptTokens []int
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
