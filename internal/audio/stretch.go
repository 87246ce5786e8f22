package audio

import "math"

// A Stretcher changes the pace of speech and keeps its pitch. It overlaps
// pieces of the input, each shifted to where it best continues the last (WSOLA).
type Stretcher struct {
	speed      float64
	hop, slack int // samples written for each piece; how far a piece may shift

	input   []int16
	natural int     // where in input the last piece would go on
	target  float64 // where the next piece should start, for the pace
}

// NewStretcher returns a Stretcher that plays mono audio at speed times its pace.
func NewStretcher(rate int, speed float64) *Stretcher {
	// A piece may shift by the period of a low voice.
	return &Stretcher{speed: speed, hop: rate * 15 / 1000, slack: rate * 7 / 1000}
}

// Write takes more samples and returns those that are ready.
func (s *Stretcher) Write(samples []int16) (out []int16) {
	if s.speed == 1 {
		return samples
	}
	s.input = append(s.input, samples...)
	for max(s.natural, int(s.target)+s.slack)+s.hop <= len(s.input) {
		fading := s.input[s.natural : s.natural+s.hop]
		start := s.bestStart(fading)
		for i, old := range fading {
			share := float64(i) / float64(s.hop)
			out = append(out, int16(math.Round(float64(old)*(1-share)+float64(s.input[start+i])*share)))
		}
		s.natural, s.target = start+s.hop, s.target+float64(s.hop)*s.speed
	}
	used := max(0, min(s.natural, int(s.target)-s.slack, len(s.input)))
	s.input, s.natural, s.target = s.input[used:], s.natural-used, s.target-float64(used)
	return out
}

// Flush returns the last few milliseconds, as they are.
func (s *Stretcher) Flush() []int16 { return s.input[s.natural:] }

func (s *Stretcher) bestStart(fading []int16) (best int) {
	least := int64(math.MaxInt64)
	for start := max(0, int(s.target)-s.slack); start <= int(s.target)+s.slack; start++ {
		var distance int64
		for i := 0; i < len(fading); i += 2 {
			d := int64(fading[i]) - int64(s.input[start+i])
			distance += d * d
		}
		if distance < least {
			best, least = start, distance
		}
	}
	return best
}
