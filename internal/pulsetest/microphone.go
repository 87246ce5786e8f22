package pulsetest

import (
	"bytes"
	"strings"
	"time"

	"github.com/voiceagent/voiceagent/internal/audio"
)

// A Microphone is silent except for what the test says into it.
type Microphone struct {
	card   *Card
	name   string
	module string // a sink whose monitor the microphone is remapped from
}

// AddMicrophone plugs in a microphone. Programs see name, which is one word, as its label.
func (c *Card) AddMicrophone(name string) *Microphone {
	c.t.Helper()
	m := &Microphone{card: c, name: name}
	m.module = c.addSink(m.inlet())
	m.addSource()
	return m
}

// addSource is needed because browsers do not list a monitor as a microphone.
func (m *Microphone) addSource() {
	m.card.t.Helper()
	m.card.pactl("load-module", "module-remap-source", "master="+m.inlet()+".monitor",
		"source_name="+m.name, "source_properties=device.description="+m.name)
}

// Remove unplugs the microphone.
func (m *Microphone) Remove() {
	m.card.t.Helper()
	m.card.pactl("unload-module", m.module)
}

// Say plays mono samples into the microphone in real time, and returns when
// they have ended. It may be called from any goroutine while the test runs.
func (m *Microphone) Say(samples []int16, rate int) {
	m.card.t.Helper()
	m.card.play(m.inlet(), samples, rate)
}

// Record is [Speaker.Record] for all that reaches the microphone. It does not count as [Microphone.InUse].
func (m *Microphone) Record(rate int) *Recording {
	m.card.t.Helper()
	return m.card.record(m.inlet(), rate)
}

func (c *Card) play(sink string, samples []int16, rate int) {
	c.t.Helper()
	cmd := c.pacat("--playback", sink, rate, 200*time.Millisecond)
	cmd.Stdin = bytes.NewReader(audio.Bytes(samples))
	if out, err := cmd.CombinedOutput(); err != nil {
		c.t.Errorf("playing into %s: %v: %s", sink, err, out)
	}
}

// InUse reports whether any program is recording from the microphone.
func (m *Microphone) InUse() bool {
	m.card.t.Helper()
	index := ""
	for _, source := range m.card.list("sources") {
		if source[1] == m.name {
			index = source[0]
		}
	}
	for _, stream := range m.card.list("source-outputs") {
		if stream[1] == index {
			return true
		}
	}
	return false
}

func (m *Microphone) inlet() string { return m.name + "-inlet" }

// list returns the columns of each of the server's objects of a kind.
func (c *Card) list(kind string) (rows [][]string) {
	c.t.Helper()
	for line := range strings.Lines(c.pactl("list", "short", kind)) {
		rows = append(rows, strings.Fields(line))
	}
	return rows
}
