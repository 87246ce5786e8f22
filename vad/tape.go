package vad

// A frame is what is known about 10 ms of audio.
type frame struct {
	level  float64 // dBFS in the speech band
	voiced bool
}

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

// before returns the samples ahead of a frame, and how many of those frames are voiced.
func (t *tape) before(index int) (samples []int16, voiced int) {
	n := index - t.first
	return t.samples[: n*frameSize : n*frameSize], countVoiced(t.frames[:n], silenceLevel)
}

func countVoiced(frames []frame, minLevel float64) (n int) {
	for _, f := range frames {
		if f.voiced && f.level >= minLevel {
			n++
		}
	}
	return n
}

// quietest returns the middle of the quietest tenth of a second between two frames.
func (t *tape) quietest(from, to int) int {
	const width = 10
	best, lowest := to, 0.0
	for i := from; i+width <= to; i++ {
		var sum float64
		for _, f := range t.frames[i-t.first:][:width] {
			sum += f.level
		}
		if i == from || sum < lowest {
			best, lowest = i+width/2, sum
		}
	}
	return best
}
