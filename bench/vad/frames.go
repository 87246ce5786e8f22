package main

import (
	"fmt"
	"slices"
	"time"

	"github.com/voiceagent/voiceagent/vad"
)

const (
	frame     = 10 * time.Millisecond
	frameSize = vad.Rate / 100

	// gap is the longest silence inside a segment, as in `voiceagent vad`.
	gap = 300 * time.Millisecond
)

// marks say which frames are speech.
type marks []bool

func mark(frames int, segments ...vad.Segment) marks {
	m := make(marks, frames)
	for _, s := range segments {
		for i := int(s.Start / frame); i < min(frames, int(s.End/frame)); i++ {
			m[i] = true
		}
	}
	return m
}

// bridged returns m with its short silences counted as speech.
func (m marks) bridged() marks {
	out, last := slices.Clone(m), -1
	for i, speech := range m {
		if !speech {
			continue
		}
		if last >= 0 && i-last <= int(gap/frame) {
			for j := last; j < i; j++ {
				out[j] = true
			}
		}
		last = i
	}
	return out
}

// A score gathers the frames that a detector and a set of labels call speech.
type score struct{ both, either int }

func (s *score) add(found, labels marks) {
	for i, labelled := range labels {
		if found[i] && labelled {
			s.both++
		}
		if found[i] || labelled {
			s.either++
		}
	}
}

func (s score) f1() float64 { return 2 * float64(s.both) / float64(s.both+s.either) }

// A contest is the detectors' showing against one set of labels.
type contest struct {
	segments, live score
	webRTC         [2 * webRTCModes]score // each mode, as it is and bridged
}

func (c *contest) add(segments, live marks, webRTC [webRTCModes]marks, labels marks) {
	c.segments.add(segments, labels)
	c.live.add(live, labels)
	for mode, m := range webRTC {
		c.webRTC[2*mode].add(m, labels)
		c.webRTC[2*mode+1].add(m.bridged(), labels)
	}
}

func (c *contest) bestWebRTC() (best float64) {
	for _, s := range c.webRTC {
		best = max(best, s.f1())
	}
	return best
}

func (c *contest) String() string {
	return fmt.Sprintf("%.3f\t%.3f\t%.3f", c.segments.f1(), c.live.f1(), c.bestWebRTC())
}

// compete scores the detectors against Silero's labels of the clean clips, and against clips.tsv.
func compete(p *peer, c condition, clips []clip, labels []marks) (bySilero, byTable *contest, err error) {
	bySilero, byTable = new(contest), new(contest)
	for i, clip := range clips {
		samples, frames := c.mix(clip, i), len(clip.samples)/frameSize
		webRTC, err := p.webRTC(samples)
		if err != nil {
			return nil, nil, err
		}
		segments := mark(frames, vad.Segments(samples, vad.Config{Pause: gap})...)
		live := mark(frames, listen(samples).stretches...).bridged()
		bySilero.add(segments, live, webRTC, labels[i])
		byTable.add(segments, live, webRTC, mark(frames, clip.speech))
	}
	return bySilero, byTable, nil
}
