package whisper

import (
	"math"

	"gonum.org/v1/gonum/dsp/fourier"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/internal/onnx/whispergraph"
)

// Lengths, in samples.
const (
	second    = engine.ListenRate
	frameSize = 400
	hop       = 160

	// The window is the audio and some silence. The model was trained on 30 s,
	// and loses its way in much less than minWindow.
	padding   = 2 * second
	minWindow = 8 * second
	maxWindow = 30 * second
)

// A spectrum computes Whisper's input features.
type spectrum struct {
	fft     *fourier.FFT
	hann    [frameSize]float64
	filters [whispergraph.Bands]filter
}

// A filter is one mel band's weights, from its first bin.
type filter struct {
	first   int
	weights []float64
}

func newSpectrum() *spectrum {
	s := &spectrum{fft: fourier.NewFFT(frameSize)}
	for i := range s.hann {
		s.hann[i] = 0.5 - 0.5*math.Cos(2*math.Pi*float64(i)/frameSize)
	}
	for band := range s.filters {
		f := &s.filters[band]
		low, centre, high := melEdge(band), melEdge(band+1), melEdge(band+2)
		for bin := range frameSize/2 + 1 {
			hz := float64(bin) * second / frameSize
			if w := min((hz-low)/(centre-low), (high-hz)/(high-centre)); w > 0 {
				f.weights = append(f.weights, w*2/(high-low)) // every triangle has the same area
				f.first = bin + 1 - len(f.weights)
			}
		}
	}
	return s
}

// melEdge returns the i'th of the frequencies that are evenly spaced on
// Slaney's mel scale, which is linear up to 1 kHz and logarithmic above.
func melEdge(i int) float64 {
	const kneeHz, kneeMel = 1000, 15
	step := math.Log(6.4) / 27
	top := kneeMel + math.Log(second/2/kneeHz)/step
	mel := top * float64(i) / (whispergraph.Bands + 1)
	if mel < kneeMel {
		return mel * kneeHz / kneeMel
	}
	return kneeHz * math.Exp((mel-kneeMel)*step)
}

// logMel returns the features of the window around samples, band by band.
func (s *spectrum) logMel(samples []int16) (mel []float32, frames int) {
	const floor, span = -10, 8 // in powers of ten
	frames = min(max(len(samples)+padding, minWindow), maxWindow) / hop &^ 1
	mel = make([]float32, whispergraph.Bands*frames)
	for i := range mel {
		mel[i] = floor
	}
	var (
		frame [frameSize]float64
		bins  [frameSize/2 + 1]complex128
		peak  = float32(floor)
	)
	for t := 0; t < frames && t*hop-frameSize/2 < len(samples); t++ {
		for i := range frame {
			at := t*hop - frameSize/2 + i
			frame[i] = 0
			if at = max(at, -at); at < len(samples) { // mirrored at the start
				frame[i] = s.hann[i] * float64(samples[at]) / (1 << 15)
			}
		}
		s.fft.Coefficients(bins[:], frame[:])
		for band, f := range s.filters {
			var power float64
			for i, w := range f.weights {
				c := bins[f.first+i]
				power += w * (real(c)*real(c) + imag(c)*imag(c))
			}
			v := float32(max(math.Log10(power), floor))
			mel[band*frames+t], peak = v, max(peak, v)
		}
	}
	for i, v := range mel {
		mel[i] = (max(v, peak-span) + 4) / 4
	}
	return mel, frames
}
