package vad

// A frame is what is known about 10 ms of audio.
type frame struct {
	levels  bands // dBFS
	pitched bool
	raspy   bool
}

func (f frame) level() float64 { return f.levels[speechBand] }

// A tape holds the most recent frames and their samples. Frames are numbered
// from the start of the stream. Samples are never overwritten, so slices of
// them can be handed out.
type tape struct {
	first   int
	frames  []frame
	samples []int16
}

func (t *tape) end() int { return t.first + len(t.frames) }

func (t *tape) add(f frame, samples []int16) {
	t.frames = append(t.frames, f)
	t.samples = append(t.samples, samples...)
}

func (t *tape) dropBefore(index int) {
	if n := index - t.first; n > 0 {
		t.first, t.frames, t.samples = index, t.frames[n:], t.samples[n*frameSize:]
	}
}

// before returns the samples ahead of a frame, and how many of those frames have a pitch.
func (t *tape) before(index int) (samples []int16, voiced int) {
	n := index - t.first
	for _, f := range t.frames[:n] {
		if f.pitched {
			voiced++
		}
	}
	return t.samples[: n*frameSize : n*frameSize], voiced
}

// since returns the frames from one on, as far as they are still held.
func (t *tape) since(index int) []frame { return t.frames[max(0, index-t.first):] }

// quietest returns the middle of the quietest tenth of a second between two frames.
func (t *tape) quietest(from, to int) int {
	const width = 10
	best, lowest := to, 0.0
	for i := from; i+width <= to; i++ {
		var sum float64
		for _, f := range t.frames[i-t.first:][:width] {
			sum += f.level()
		}
		if i == from || sum < lowest {
			best, lowest = i+width/2, sum
		}
	}
	return best
}
