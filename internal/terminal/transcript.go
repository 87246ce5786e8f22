package terminal

import (
	"encoding/json"
	"time"

	"github.com/voiceagent/voiceagent/voice"
)

// A line is one event as --json prints it.
type line struct {
	Time    int64  `json:"t_ms"`
	Type    string `json:"type"`
	State   string `json:"state,omitempty"`
	Text    string `json:"text,omitempty"`
	Name    string `json:"name,omitempty"`
	Message string `json:"message,omitempty"`
	*timing
}

type timing struct {
	Transcript int64 `json:"transcript_ms"`
	FirstText  int64 `json:"first_text_ms"`
	FirstAudio int64 `json:"first_audio_ms,omitempty"`
	Pause      int64 `json:"pause_ms,omitempty"`
	Clause     int64 `json:"first_clause_ms,omitempty"`
}

func lineOf(event voice.Event) (l line, ok bool) {
	switch e := event.(type) {
	case voice.StateChanged:
		return line{Type: "state", State: string(e.State)}, true
	case voice.Heard:
		return line{Type: "heard", Text: e.Text}, true
	case voice.Said:
		return line{Type: "said", Text: e.Heard}, e.Heard != ""
	case voice.ToolStarted:
		return line{Type: "tool", Name: e.Name}, true
	case voice.Timing:
		return line{Type: "timing", timing: &timing{
			Pause: e.Start.Milliseconds(), Transcript: e.Transcript.Milliseconds(), FirstText: e.FirstText.Milliseconds(),
			Clause: e.FirstClause.Milliseconds(), FirstAudio: e.FirstAudio.Milliseconds(),
		}}, true
	case voice.Failed:
		return line{Type: "error", Message: e.Err.Error()}, true
	default:
		return line{}, false
	}
}

// A transcript prints a conversation.
type transcript struct {
	console Console
	json    bool
	bare    bool // print the answer alone
	start   time.Time
}

func (t transcript) print(event voice.Event) {
	if l, ok := lineOf(event); ok {
		t.printLine(l)
	}
}

func (t transcript) printLine(l line) {
	switch {
	case t.json:
		l.Time = time.Since(t.start).Milliseconds()
		encoder := json.NewEncoder(t.console.Out)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(l) // there is nowhere to report a closed output
	case l.Type == "attention":
		t.console.Warn("(%s)", l.State)
	case l.Type == "tool":
		t.console.Warn("(%s)", l.Name)
	case l.Type == "said" && t.bare:
		t.console.Say("%s", l.Text)
	case l.Type == "said":
		t.console.Say("Agent: %s", l.Text)
	case l.Type == "heard" && !t.bare:
		t.console.Say("You: %s", l.Text)
	}
}
