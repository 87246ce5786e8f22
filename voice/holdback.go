package voice

import "time"

// measuringDelay is longer than the detector takes to find a voice.
const measuringDelay = 300 * time.Millisecond

// A holdback delays what is measured at the microphone, in case it was the start of the user's speech.
type holdback struct {
	now      time.Duration
	readings []reading
}

type reading struct {
	decibels float64
	at       time.Duration
}

// pass takes a figure for the next stretch of time, and returns the highest of
// those that now count, or silentLevel if none does.
func (h *holdback) pass(decibels float64, length time.Duration, userSpeaks bool) float64 {
	h.now += length
	if h.readings = append(h.readings, reading{decibels, h.now}); userSpeaks {
		h.readings = h.readings[:0]
	}
	highest := float64(silentLevel)
	for len(h.readings) > 0 && h.now-h.readings[0].at >= measuringDelay {
		highest, h.readings = max(highest, h.readings[0].decibels), h.readings[1:]
	}
	return highest
}
