package vad

import "time"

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
	rasp     rasp
	room     room
	tape     tape
	latest   frame
	partial  []int16 // less than a frame
	level    float64 // the highest of the last Write
	events   []Event

	phase phase
	onset onset

	// Of the utterance under way:
	start, end int // frames that bound its latest stretch of speech
	voicedEnd  int
	vowel      vowel
	peak       float64
	confirmed  bool // some of its audio has been handed out
}

// New returns a Detector at the start of a stream.
func New(c Config) *Detector {
	return &Detector{config: c.withDefaults(), analyzer: newAnalyzer(), room: newRoom(), level: silenceLevel, peak: silenceLevel}
}

// Configure retunes the detector in mid-stream.
func (d *Detector) Configure(c Config) { d.config = c.withDefaults() }

// SetGuard sets the guard on the next Onset.
func (d *Detector) SetGuard(g Guard) { d.guard = g }

// Level returns the highest level in the last Write and the level at which
// speech starts, both in dBFS.
func (d *Detector) Level() (level, threshold float64) {
	return d.level, newThresholds(d.room.background, d.config.Sensitivity).raised(d.guard.Margin).startLevel()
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
	power, t := d.analyzer.measure(samples), d.thresholds()
	f := frame{levels: power.decibels()}
	f.pitched = f.level() >= t.lower.level && d.analyzer.pitched(t.prominence(f))
	f.raspy = d.rasp.add(f, t.prominence(f), d.peak)
	d.room.add(power, f.pitched, d.phase == silent)
	d.latest, d.level = f, max(d.level, f.level())
	d.tape.add(f, samples)

	switch d.phase {
	case silent:
		d.awaitOnset(f, t)
	case speaking:
		d.follow(f, t)
	case paused:
		d.awaitResume(f, t)
	}
}

// thresholds returns those for the next frame.
func (d *Detector) thresholds() thresholds {
	t := newThresholds(d.room.background, d.config.Sensitivity)
	if d.phase == silent {
		return t.raised(d.guard.Margin)
	}
	return t.following(d.peak)
}

func (d *Detector) awaitOnset(f frame, t thresholds) {
	now := d.tape.end()
	d.onset.add(now-1, f, t)
	from := now
	if d.onset.rising {
		from = max(d.onset.start, now-frames(time.Second))
	}
	d.tape.dropBefore(from - frames(d.config.PreRoll))
	if d.onset.shows(onsetEvidence) && d.onset.loud >= max(minLoudFrames, frames(d.guard.MinSpeech)) {
		d.peak, d.confirmed = f.level(), false
		d.speak(Onset, from)
	}
}

func (d *Detector) awaitResume(f frame, t thresholds) {
	now := d.tape.end()
	d.onset.add(now-1, f, t)
	overdue := now - d.end - frames(d.config.Hang)
	switch {
	case d.onset.shows(resumeEvidence):
		d.speak(Resume, d.onset.start)
	// A sound that is just rising may be the next word, so it gets time to tell.
	case overdue >= 0 && (!d.onset.rising || overdue >= maxConsonant):
		d.finish(End)
	}
}

func (d *Detector) speak(kind Kind, start int) {
	now := d.tape.end()
	d.phase, d.vowel, d.onset = speaking, d.onset.vowel, onset{}
	d.start, d.end, d.voicedEnd = start, now, now
	d.emit(Event{Kind: kind})
}

func (d *Detector) follow(f frame, t thresholds) {
	now := d.tape.end()
	d.vowel.add(f, t)
	if d.vowel.length >= 2 {
		d.voicedEnd, d.peak = now, max(d.peak, f.level())
	}
	if d.vowel.length >= 2 || t.audible(f) && now-d.voicedEnd <= maxConsonant {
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
	if !d.confirmed && !d.stillSpeech() {
		d.finish(Discard)
		return
	}
	d.phase, d.onset = paused, onset{}
	d.handOut(Pause, d.tape.end())
}

// stillSpeech judges the sound again, now that it is known what followed. A
// machine that has just started stands out only from the quiet before it.
func (d *Detector) stillSpeech() bool {
	sound := d.tape.since(d.start)
	b := d.room.background
	if d.tape.end()-d.end >= floorBlock {
		b = b.under(sound)
	}
	t := newThresholds(b, d.config.Sensitivity)
	var o onset
	for i, f := range sound {
		if o.add(i, f, t); o.shows(confirmEvidence) {
			return true
		}
	}
	return false
}

func (d *Detector) handOut(kind Kind, upTo int) {
	d.confirmed = true
	samples, voiced := d.tape.before(upTo)
	d.emit(Event{Kind: kind, Audio: samples, Voiced: duration(voiced)})
}

func (d *Detector) finish(kind Kind) {
	d.phase = silent
	// No word is handed out twice, but a discarded sound may yet be pre-roll.
	if kind == End {
		d.tape.dropBefore(d.end)
	}
	d.emit(Event{Kind: kind})
}

func (d *Detector) emit(e Event) {
	e.Start, e.End = duration(d.start), duration(d.end)
	d.events = append(d.events, e)
}
