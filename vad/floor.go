package vad

import "slices"

const (
	floorBlock  = 5  // frames averaged, so that one quiet frame does not count
	floorBlocks = 30 // 1.5 s: speech dips to the floor more often than that

	// A stream may begin in mid-word, so at first the floor is taken to be
	// lower than anything heard, by a doubt that fades with each block.
	initialDoubt = 24.0 // dB
	doubtFade    = 1.2
)

// A noiseFloor is the level of the quietest recent moment. It falls at once,
// and rises when a sound has been steady for its whole memory.
type noiseFloor struct {
	level float64 // dBFS

	blocks [floorBlocks]float64 // mean powers
	sum    float64
	frames int
}

func (n *noiseFloor) add(power float64) {
	n.sum += power
	n.frames++
	if n.frames%floorBlock != 0 {
		return
	}
	seen := n.frames / floorBlock
	n.blocks[(seen-1)%floorBlocks] = n.sum / floorBlock
	n.sum = 0
	doubt := max(0, initialDoubt-doubtFade*float64(seen))
	n.level = decibels(slices.Min(n.blocks[:min(seen, floorBlocks)])) - doubt
}

// thresholds returns the levels, in dBFS, at which speech starts and goes on.
func (n *noiseFloor) thresholds(sensitivity float64) (upper, lower float64) {
	const (
		quietestSpeech = -56.0
		overFloor      = 10.0
		hysteresis     = 5.0
	)
	upper = max(quietestSpeech-14*sensitivity, n.level+overFloor-3*sensitivity)
	return upper, upper - hysteresis
}
