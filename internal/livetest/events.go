package livetest

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/pion/webrtc/v4"
)

const maxAppendBytes = 500

func (c *Call) start(events *webrtc.DataChannel) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.events, c.record.Started = events, true
	c.send("session.started", obj{"session": obj{"id": "sess_double", "expires_at": time.Now().Add(2 * time.Hour).Unix()}})
	c.send("session.not_yet_invented", obj{"item": []int{1}})
}

func (c *Call) send(kind string, fields obj) {
	if c.events == nil {
		return
	}
	fields["type"] = kind
	data, _ := json.Marshal(fields)
	_ = c.events.SendText(string(data)) // the caller may have left
}

// now is the time on the call's clock.
func (c *Call) now() int64 { return time.Since(c.began).Milliseconds() }

type order struct {
	Type, Channel string
	Delegation    string `json:"delegation_item_id"`
	Content       []part
}

func (c *Call) receive(data []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	var o order
	if err := json.Unmarshal(data, &o); err != nil {
		c.reject("it is not JSON")
		return
	}
	switch o.Type {
	case "session.context.append", "delegation.context.append":
		c.appended(o)
	case "input_audio.pause", "input_audio.resume":
		c.record.Paused = o.Type == "input_audio.pause"
		c.send(o.Type+"d", obj{})
	case "session.close":
		c.record.Closed = true
		c.send("session.closed", obj{"reason": "client_request"})
	default:
		c.reject("no client sends " + o.Type)
	}
}

func (c *Call) appended(o order) {
	switch delegated := o.Type == "delegation.context.append"; {
	case delegated && !slices.Contains(c.delegations, o.Delegation), !delegated && o.Delegation != "":
		c.reject("this call has no delegation " + o.Delegation)
	case len(o.Content) != 1 || o.Content[0].Type != "input_text" || o.Content[0].Text == "":
		c.reject("the content is not text")
	case len(o.Content[0].Text) > maxAppendBytes:
		c.reject("the text is too long")
	case o.Channel == "commentary":
		c.record.Commentary = append(c.record.Commentary, o.Content[0].Text)
		c.send(o.Type+"ed", obj{"delegation_item_id": o.Delegation})
	case o.Channel == "speakable", o.Channel == "":
		c.send(o.Type+"ed", obj{"delegation_item_id": o.Delegation})
		c.obey(o.Content[0].Text)
	default:
		c.reject("there is no channel " + o.Channel)
	}
}

// obey is a model that does as it is told.
func (c *Call) obey(text string) {
	switch lead, rest, _ := strings.Cut(text, ": "); {
	case strings.HasPrefix(lead, "The user typed"):
		c.respond(rest)
	case strings.HasPrefix(lead, "Say this"):
		c.mouth.queue = append(c.mouth.queue, rest)
	default:
		c.mouth.queue = append(c.mouth.queue, text)
	}
}

func (c *Call) respond(words string) {
	reply := c.server.reply(words)
	if reply.Say != "" {
		c.mouth.queue = append(c.mouth.queue, reply.Say)
	}
	if reply.Delegate != "" {
		id := fmt.Sprintf("item_%p_%d", c, len(c.delegations))
		c.delegations = append(c.delegations, id)
		item := obj{"id": id, "type": "delegation", "target": "client", "content": []obj{{"type": "input_text", "text": reply.Delegate}}}
		for range 2 { // the service is known to repeat itself
			c.send("delegation.created", obj{"item": item})
		}
	}
}

// reject leaves the call running, as the service does.
func (c *Call) reject(why string) {
	c.server.t.Errorf("the GPT-Live double rejected an event: %s", why)
	c.send("error", obj{"error": obj{"type": "invalid_request_error", "code": "invalid_event", "message": why}})
}
