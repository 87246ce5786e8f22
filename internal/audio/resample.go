package audio

import "math"

const (
	sincLobes  = 16   // zero crossings on each side of the filter's centre
	sincPhases = 256  // filter values tabled between two crossings
	passband   = 0.94 // share of the lower Nyquist frequency that is kept
)

// sincTable is one half of a Blackman-windowed sinc.
var sincTable = func() []float64 {
	table := make([]float64, sincLobes*sincPhases+2)
	table[0] = 1
	for i := 1; i < sincLobes*sincPhases; i++ {
		x := math.Pi * float64(i) / sincPhases
		window := 0.42 + 0.5*math.Cos(x/sincLobes) + 0.08*math.Cos(2*x/sincLobes)
		table[i] = window * math.Sin(x) / x
	}
	return table
}()

// A Resampler converts a stream from one sample rate to another. Its output
// does not depend on how the input is cut up, and is not shifted in time.
type Resampler struct {
	from, to int64
	cutoff   float64 // as a share of the input's Nyquist frequency
	reach    int64   // input samples that the filter spans on each side

	held  []int16 // input that later output still needs
	first int64   // stream position of held[0]
	made  int64   // output samples so far
}

// NewResampler returns a Resampler between two rates in hertz.
func NewResampler(from, to int) *Resampler {
	cutoff := passband * min(1, float64(to)/float64(from))
	return &Resampler{from: int64(from), to: int64(to), cutoff: cutoff, reach: int64(sincLobes/cutoff) + 1}
}

// Resample converts a whole recording.
func Resample(samples []int16, from, to int) []int16 {
	r := NewResampler(from, to)
	return append(r.Write(samples), r.Flush()...)
}

// Write takes more input and returns the output that it completes.
func (r *Resampler) Write(samples []int16) []int16 {
	if r.from == r.to {
		return samples
	}
	r.held = append(r.held, samples...)
	return r.emit(r.reach)
}

// Flush ends the stream and returns the last of the output.
func (r *Resampler) Flush() []int16 { return r.emit(0) }

func (r *Resampler) emit(lookahead int64) []int16 {
	end := r.first + int64(len(r.held))
	out := make([]int16, 0, int64(len(r.held))*r.to/r.from+1)
	for ; r.made*r.from/r.to+lookahead < end; r.made++ {
		centre := r.made * r.from / r.to
		fraction := float64(r.made*r.from%r.to) / float64(r.to)
		var sum float64
		for i := max(r.first, centre-r.reach); i <= min(end-1, centre+r.reach); i++ {
			sum += float64(r.held[i-r.first]) * sinc((float64(i-centre)-fraction)*r.cutoff)
		}
		out = append(out, Quantize(sum*r.cutoff/fullScale))
	}
	if spent := min(end, r.made*r.from/r.to-r.reach) - r.first; spent > 0 {
		r.held = append(r.held[:0], r.held[spent:]...)
		r.first += spent
	}
	return out
}

func sinc(x float64) float64 {
	x = math.Abs(x) * sincPhases
	i := int(x)
	if i >= sincLobes*sincPhases {
		return 0
	}
	return sincTable[i] + (x-float64(i))*(sincTable[i+1]-sincTable[i])
}
