package chatgpttest

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	_ "image/jpeg" // the formats of screenshots
	_ "image/png"
	"strings"

	"github.com/voiceagent/voiceagent/internal/double"
)

var errForeignReasoning = errors.New("The encrypted content could not be verified.")

type requestBody struct {
	Model, Instructions string
	Input               []inputItem
	Store               *bool
	Stream              bool
	Tools               []struct {
		Type string
		double.Tool
	}
	Reasoning struct{ Effort string }
	Include   []string
}

type inputItem struct {
	ID, Type, Role, Name, Arguments string
	CallID                          string `json:"call_id"`
	Content, Output                 json.RawMessage
	Summary                         []any
	Encrypted                       string `json:"encrypted_content"`
}

func (x *exchange) checkBody(body requestBody) error {
	for _, field := range []string{"max_output_tokens", "temperature", "previous_response_id", "messages"} {
		if _, sent := x.record.Fields[field]; sent {
			return errors.New("Unsupported parameter: " + field)
		}
	}
	switch {
	case x.r.Header.Get("Openai-Beta") != "responses=experimental" || x.r.Header.Get("Accept") != "text/event-stream":
		return errors.New("OpenAI-Beta or Accept is wrong")
	case body.Instructions == "":
		return errors.New("Instructions are required")
	case body.Store == nil || *body.Store:
		return errors.New("Store must be set to false")
	case !body.Stream:
		return errors.New("Stream must be set to true")
	case body.Input == nil:
		return errors.New("Input must be a list")
	default:
		return nil
	}
}

func (body requestBody) conversation() (double.Conversation, error) {
	c := double.Conversation{Messages: []double.Message{{Role: "system", Text: body.Instructions}}}
	for _, tool := range body.Tools {
		if tool.Type != "function" || tool.Name == "" || tool.Parameters == nil {
			return c, errors.New("a tool needs the type function, a name and parameters")
		}
		c.Tools = append(c.Tools, tool.Tool)
	}
	unanswered := map[string]bool{}
	for i, item := range body.Input {
		if err := item.addTo(&c, body.Model, unanswered); err != nil {
			return c, fmt.Errorf("input[%d]: %w", i, err)
		}
	}
	for id := range unanswered {
		return c, fmt.Errorf("No tool output found for function call %s.", id)
	}
	return c, nil
}

func (item inputItem) addTo(c *double.Conversation, model string, unanswered map[string]bool) error {
	switch item.Type {
	case "reasoning":
		if item.Encrypted == "" || item.Summary == nil {
			return errors.New("nothing is stored, so reasoning needs its encrypted content and its summary")
		}
		if !strings.HasPrefix(item.Encrypted, sealFor(model)) {
			return errForeignReasoning
		}
	case "function_call":
		if item.CallID == "" || item.Name == "" || item.Arguments == "" {
			return errors.New("a call needs call_id, name and arguments")
		}
		if c.Last().Role != "assistant" {
			c.Messages = append(c.Messages, double.Message{Role: "assistant"})
		}
		last := &c.Messages[len(c.Messages)-1]
		last.Calls, unanswered[item.CallID] = append(last.Calls, double.Call{ID: item.CallID, Name: item.Name, Arguments: item.Arguments}), true
	case "function_call_output":
		if !unanswered[item.CallID] {
			return fmt.Errorf("No tool call found for function call output with call_id %s.", item.CallID)
		}
		delete(unanswered, item.CallID)
		return addMessage(c, double.Message{Role: "tool", CallID: item.CallID}, item.Output)
	case "message", "":
		if item.Role != "user" && item.Role != "assistant" && item.Role != "developer" {
			return fmt.Errorf("messages with the role %q are not allowed", item.Role)
		}
		return addMessage(c, double.Message{Role: item.Role}, item.Content)
	default:
		return fmt.Errorf("unknown type %q", item.Type)
	}
	return nil
}

// addMessage reads content that is a string or a list of parts.
func addMessage(c *double.Conversation, m double.Message, content json.RawMessage) error {
	var parts []struct {
		Type, Text string
		Image      string `json:"image_url"`
	}
	if json.Unmarshal(content, &m.Text) != nil && json.Unmarshal(content, &parts) != nil {
		return errors.New("the content is neither a string nor a list of parts")
	}
	for _, part := range parts {
		switch assistant := m.Role == "assistant"; {
		case part.Type == "output_text" && assistant, part.Type == "input_text" && !assistant:
			m.Text += part.Text
		case part.Type == "input_image" && !assistant:
			kind, encoded, _ := strings.Cut(strings.TrimPrefix(part.Image, "data:"), ";base64,")
			data, _ := base64.StdEncoding.DecodeString(encoded)
			if _, format, err := image.DecodeConfig(bytes.NewReader(data)); err != nil || kind != "image/"+format {
				return errors.New("the image is not base64 data of its media type")
			}
			m.Images = append(m.Images, double.Image{MediaType: kind, Data: data})
		default:
			return fmt.Errorf("a part of type %q is not allowed for the role %s", part.Type, m.Role)
		}
	}
	c.Messages = append(c.Messages, m)
	return nil
}
