package vad

import "time"

// tailRange is how far below its peak, in decibels, an utterance is followed.
// Past that come breath and the room's echo.
const tailRange = 38.0

// resumeAllowance lowers the upper threshold during a pause, in decibels: a
// sentence's last words are often its softest.
const resumeAllowance = 2.0

type phase int

const (
	silent phase = iota
	speaking
	paused
)

// A Detector turns samples into events. It is not safe for concurrent use.
type Detector struct {
	config   Config
	guard    Guard
	analyzer analyzer
	floor    noiseFloor
	tape     tape
	partial  []int16 // less than a frame
	level    float64 // the highest of the last Write
	events   []Event

	phase phase
	onset onset

	// Of the utterance under way:
	start, end int // frames that bound its latest stretch of speech
	voicedEnd  int
	peak       float64
	confirmed  bool // some of its audio has been handed out
}

// New returns a Detector at the start of a stream.
func New(c Config) *Detector {
	return &Detector{config: c.withDefaults(), analyzer: newAnalyzer(), floor: noiseFloor{level: silenceLevel}, level: silenceLevel}
}

// Configure retunes the detector in mid-stream.
func (d *Detector) Configure(c Config) { d.config = c.withDefaults() }

// SetGuard sets the guard on the next Onset.
func (d *Detector) SetGuard(g Guard) { d.guard = g }

// Level returns the highest level in the last Write and the level at which
// speech starts, both in dBFS.
func (d *Detector) Level() (level, threshold float64) {
	upper, _ := d.floor.thresholds(d.config.Sensitivity)
	return d.level, upper + d.guard.Margin
}

// Position returns how much of the stream has been examined.
func (d *Detector) Position() time.Duration { return duration(d.tape.end()) }

// Write takes the next samples and returns the events that they complete.
func (d *Detector) Write(samples []int16) []Event {
	d.events = nil
	if len(d.partial)+len(samples) >= frameSize {
		d.level = silenceLevel
	}
	for len(samples) > 0 {
		n := min(len(samples), frameSize-len(d.partial))
		d.partial, samples = append(d.partial, samples[:n]...), samples[n:]
		if len(d.partial) == frameSize {
			d.step(d.partial)
			d.partial = d.partial[:0]
		}
	}
	return d.events
}

// Flush ends any utterance at once and forgets the pre-roll, as for a break in the stream.
func (d *Detector) Flush() []Event {
	d.events = nil
	if d.phase == speaking {
		d.pause()
	}
	if d.phase == paused {
		d.finish(End)
	}
	d.onset = onset{}
	d.tape.dropBefore(d.tape.end())
	return d.events
}

// EndPause ends an utterance that is at a pause, without waiting out the hang time.
func (d *Detector) EndPause() []Event {
	d.events = nil
	if d.phase == paused {
		d.finish(End)
	}
	return d.events
}

func (d *Detector) step(samples []int16) {
	power := d.analyzer.measure(samples)
	d.floor.add(power)
	upper, lower := d.floor.thresholds(d.config.Sensitivity)
	if d.phase != silent {
		lower = max(lower, d.peak-tailRange)
	}
	f := frame{level: decibels(power)}
	f.voiced = f.level >= lower && d.analyzer.voiced()
	d.level = max(d.level, f.level)
	d.tape.add(f, samples)

	switch d.phase {
	case silent:
		d.awaitOnset(f, upper+d.guard.Margin, lower)
	case speaking:
		d.follow(f, lower)
	case paused:
		d.awaitResume(f, max(upper-resumeAllowance, lower), lower)
	}
}

func (d *Detector) awaitOnset(f frame, upper, lower float64) {
	now := d.tape.end()
	d.onset.add(now-1, f, upper, lower)
	from := now
	if d.onset.rising {
		from = max(d.onset.start, now-frames(time.Second))
	}
	d.tape.dropBefore(from - frames(d.config.PreRoll))
	if d.onset.voiced && d.onset.loud >= max(minLoudFrames, frames(d.guard.MinSpeech)) {
		d.peak, d.confirmed = f.level, false
		d.speak(Onset, from)
	}
}

func (d *Detector) awaitResume(f frame, upper, lower float64) {
	now := d.tape.end()
	d.onset.add(now-1, f, upper, lower)
	overdue := now - d.end - frames(d.config.Hang)
	switch {
	case d.onset.voiced:
		d.speak(Resume, d.onset.start)
	// A sound that is just rising may be the next word, so it gets time to tell.
	case overdue >= 0 && (!d.onset.rising || overdue >= maxConsonant):
		d.finish(End)
	}
}

func (d *Detector) speak(kind Kind, start int) {
	now := d.tape.end()
	d.phase, d.onset = speaking, onset{}
	d.start, d.end, d.voicedEnd = start, now, now
	d.emit(Event{Kind: kind})
}

func (d *Detector) follow(f frame, lower float64) {
	now := d.tape.end()
	d.onset.add(now-1, f, lower, lower)
	if d.onset.run >= 2 {
		d.voicedEnd, d.peak = now, max(d.peak, f.level)
	}
	if f.level >= lower && now-d.voicedEnd <= maxConsonant {
		d.end = now
	}
	switch limit := frames(d.config.MaxLength); {
	case now-d.end >= frames(d.config.Pause):
		d.pause()
	case now-d.tape.first >= limit:
		// Cut between words, and leave the next part some speech of its own.
		cut := d.tape.quietest(now-limit/4, now-limit/25)
		d.handOut(Split, cut)
		d.tape.dropBefore(cut)
	}
}

func (d *Detector) pause() {
	// If the floor has since risen to meet the sound, it was a machine starting.
	upper, _ := d.floor.thresholds(d.config.Sensitivity)
	if !d.confirmed && countVoiced(d.tape.frames, upper) == 0 {
		d.finish(Discard)
		return
	}
	d.phase, d.onset = paused, onset{}
	d.handOut(Pause, d.tape.end())
}

func (d *Detector) handOut(kind Kind, upTo int) {
	d.confirmed = true
	samples, voiced := d.tape.before(upTo)
	d.emit(Event{Kind: kind, Audio: samples, Voiced: duration(voiced)})
}

func (d *Detector) finish(kind Kind) {
	d.phase = silent
	d.tape.dropBefore(d.end) // no word is handed out twice
	d.emit(Event{Kind: kind})
}

func (d *Detector) emit(e Event) {
	e.Start, e.End = duration(d.start), duration(d.end)
	d.events = append(d.events, e)
}
