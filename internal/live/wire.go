package live

import (
	"cmp"
	"encoding/json"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

const (
	maxEventBytes  = 256 << 10
	maxAppendBytes = 500 // the service's limit
)

// An event is any of the service's. It has the fields of all those that are acted on.
type event struct {
	Type string
	span

	Session struct {
		ExpiresAt float64 `json:"expires_at"`
	}
	Item struct {
		ID, Target, Text string
		Content          []content
	}
	Turn struct {
		ID, Role, Transcript string
		span
	}
	TurnID  string `json:"turn_id"`
	Delta   string
	Limit   struct{ Status string } `json:"usage_limit"`
	Reason  string
	Message string
	Error   struct{ Type, Code, Message string }
}

// A span is a stretch of the call on the service's clock.
type span struct {
	Start moment `json:"start_ms"`
	End   moment `json:"end_ms"`
}

func (s span) length() time.Duration {
	if !s.Start.known || !s.End.known {
		return 0
	}
	return time.Duration(max(0, min(s.End.ms-s.Start.ms, 60_000))) * time.Millisecond
}

type moment struct {
	ms    float64
	known bool
}

// UnmarshalJSON leaves anything but a number unknown, rather than zero.
func (m *moment) UnmarshalJSON(data []byte) error {
	ms, err := strconv.ParseFloat(string(data), 64)
	*m = moment{ms, err == nil}
	return nil
}

type content struct {
	Type string `json:"type"`
	Text string `json:"text"`
}

// parse reads what it can. A field of a new shape is left out, and a broken event has no type.
func parse(data []byte) (e event) {
	if len(data) <= maxEventBytes {
		_ = json.Unmarshal(data, &e)
	}
	return e
}

func (e event) task() string {
	var parts []string
	for _, part := range e.Item.Content {
		parts = append(parts, part.Text)
	}
	return strings.TrimSpace(strings.Join(parts, "\n"))
}

// showsStart reports whether only a call that has started sends such an event.
func (e event) showsStart() bool {
	return e.Type == "session.started" || e.Type == "session.updated" ||
		strings.HasPrefix(e.Type, "turn.") || strings.HasSuffix(e.Type, "_transcript.added")
}

func (e event) isAboutLimit() bool { return aboutLimit.MatchString(e.Error.Code + " " + e.Error.Type) }

func (e event) complaint() string { return cmp.Or(e.Error.Message, e.Message, e.Error.Code) }

// A channel says what the voice model is to do with text that it is given.
type channel string

const (
	silently channel = "commentary"
	aloud    channel = "speakable"
)

type order struct {
	Type       string    `json:"type"`
	Delegation string    `json:"delegation_item_id,omitempty"`
	Channel    channel   `json:"channel,omitempty"`
	Content    []content `json:"content,omitempty"`
}

func (o order) encode() []byte {
	data, _ := json.Marshal(o) // it holds only strings
	return data
}

// appends returns the events that give text to the voice model, as part of a delegation if one is named.
func appends(delegation string, how channel, text string) (events [][]byte) {
	o := order{Type: "session.context.append", Delegation: delegation, Channel: how}
	if delegation != "" {
		o.Type = "delegation.context.append"
	}
	for text = strings.ToValidUTF8(text, ""); text != ""; {
		piece := head(text, maxAppendBytes)
		if space := strings.LastIndexByte(piece, ' '); len(piece) < len(text) && space > maxAppendBytes/2 {
			piece = piece[:space+1]
		}
		o.Content, text = []content{{"input_text", piece}}, text[len(piece):]
		events = append(events, o.encode())
	}
	return events
}

// head returns as much of the start of text as fits in size bytes.
func head(text string, size int) string {
	if len(text) <= size {
		return text
	}
	for size > 0 && !utf8.RuneStart(text[size]) {
		size--
	}
	return text[:size]
}
