package main

import (
	"slices"
	"time"

	"github.com/voiceagent/voiceagent/vad"
)

// A hearing is what the live detector reports to a session.
type hearing struct {
	onsets, pauses []time.Duration // when each was reported
	stretches      []vad.Segment   // one for each pause
	turns          int             // utterances that would be transcribed
}

func listen(samples []int16) (h hearing) {
	d := vad.New(vad.Config{Pause: 120 * time.Millisecond})
	note := func(events []vad.Event) {
		for _, e := range events {
			switch e.Kind {
			case vad.Onset:
				h.onsets = append(h.onsets, d.Position())
			case vad.Pause:
				h.pauses = append(h.pauses, d.Position())
				h.stretches = append(h.stretches, vad.Segment{Start: e.Start, End: e.End})
			case vad.End:
				h.turns++
			case vad.Resume, vad.Split, vad.Discard:
			}
		}
	}
	for piece := range slices.Chunk(samples, frameSize) {
		note(d.Write(piece))
	}
	note(d.Flush())
	return h
}

// An outcome is what became of some clips in a session.
type outcome struct {
	lost, partial int             // clips with none of their speech found, and with under half
	onset, pause  []time.Duration // after the labelled start and end
}

func follow(c condition, clips []clip) (o outcome) {
	for i, clip := range clips {
		h := listen(c.mix(clip, i))
		var found score
		frames := len(clip.samples) / frameSize
		found.add(mark(frames, h.stretches...).bridged(), mark(frames, clip.speech))
		if found.both == 0 {
			o.lost++
			continue
		}
		if 2*time.Duration(found.both)*frame < clip.speech.End-clip.speech.Start {
			o.partial++
		}
		first := max(0, slices.IndexFunc(h.onsets, func(at time.Duration) bool { return at > clip.speech.Start-gap }))
		o.onset = append(o.onset, h.onsets[first]-clip.speech.Start)
		o.pause = append(o.pause, h.pauses[len(h.pauses)-1]-clip.speech.End)
	}
	return o
}
