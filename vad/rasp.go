package vad

// A creaky or breathy syllable has no pitch that can be found, and people often
// end on one, or say a lone "stop" that way. It is told from other sounds by being
// far above the room, darker than a hiss, and still near its peak when a knock has died away.
const (
	raspFrames     = 7
	raspProminence = 30.0 // dB, as are the rest
	raspOverHiss   = 3.0
	raspSag        = 7.0

	// A breath is the same kind of sound, but fainter than the words around it.
	quietestRasp = -34.0 // of full scale
	raspRange    = 14.0  // under the peak of the latest speech
)

// A rasp is a row of frames, up to now, that could be such a syllable.
type rasp struct {
	length     int
	peak, last float64
}

// add takes the next frame, and reports whether it is part of one.
func (r *rasp) add(f frame, prominence, speechPeak float64) bool {
	level := f.level()
	if prominence < raspProminence || level < f.levels[hissBand]+raspOverHiss {
		*r = rasp{}
		return false
	}
	if r.length++; r.length == 1 || level > r.peak {
		r.peak = level
	}
	recent := max(level, r.last) // a creak's pulses are further apart than frames
	r.last = level
	return r.length >= raspFrames && recent >= max(r.peak-raspSag, quietestRasp, speechPeak-raspRange)
}
