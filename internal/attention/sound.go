package attention

import "time"

// soundTail is how long after a tab's reported silence its sound may still reach
// the microphone. The browser has by then waited out two silent seconds for a
// tab, but not for a page's speech synthesis.
const soundTail = time.Second

// sound is what the browser last said of its tabs.
type sound struct {
	playing bool
	endedAt time.Time
	inTurn  bool // the last turn was spoken over it
}

// since counts sound that was reported after t too, as the browser notices it late.
func (s sound) since(t time.Time) bool { return s.playing || t.Before(s.endedAt.Add(soundTail)) }

// SetSound says whether any tab is playing sound.
func (l *Layer) SetSound(playing bool) {
	l.change(func(now time.Time) {
		if l.sound.playing && !playing {
			l.sound.endedAt = now
		}
		l.sound.playing = playing
	})
}

// Sounding reports whether the last turn may have come from a tab, whatever the settings.
func (l *Layer) Sounding() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.sound.inTurn || l.sound.since(time.Now())
}

// soundSince reports whether speech that began at t needs the wake phrase because of a tab.
func (l *Layer) soundSince(t time.Time) bool {
	return l.sound.since(t) && !l.pushToTalk() && l.env.Settings().Bool("wake.over_sound")
}
