package double

import (
	"reflect"
	"slices"
)

const (
	thoughtSignature = "c2lnbmVkIHRob3VnaHQ="
	skipSignature    = "skip_thought_signature_validator" // Gemini's word for a call that it did not make
)

var reasoningDetail = object(schema{
	"type!":     oneOf("reasoning.text", "reasoning.summary", "reasoning.encrypted"),
	"text":      nullable(text),
	"signature": nullable(text),
	"summary":   text,
	"data":      text,
	"id":        nullable(text),
	"format":    nullable(text),
	"index":     number,
})

// askedEffort returns the effort that the request names, "none" if it switches
// reasoning off, or "" if it leaves that to the model.
func (x *exchange) askedEffort() string {
	reasoning, _ := x.record.Fields["reasoning"].(obj)
	thinking, _ := x.record.Fields["thinking"].(obj)
	if reasoning["enabled"] == false || thinking["type"] == "disabled" {
		return "none"
	}
	if level, ok := reasoning["effort"].(string); ok {
		return level
	}
	level, _ := x.record.Fields["reasoning_effort"].(string)
	return level
}

func (x *exchange) thinks() bool { return x.model.Efforts != nil && x.askedEffort() != "none" }

func (x *exchange) checkEffort(body chatBody) *refusal {
	service, asked := x.config.Service, x.askedEffort()
	switch {
	case service == OpenRouter && x.model.Mandatory && asked == "none":
		return refuse("Reasoning is mandatory for this endpoint and cannot be disabled.")
	case service == OpenRouter, service == Anthropic, service == LlamaCpp:
		return nil
	case asked != "" && x.model.Efforts == nil:
		return refuse("Unrecognized request argument supplied: reasoning_effort")
	case asked != "" && !slices.Contains(x.model.Efforts, asked):
		return refuse("Unsupported value: 'reasoning_effort' does not support '%s' with this model.", asked)
	case service == OpenAI && len(body.Tools) > 0 && x.thinks() && !x.model.Mandatory:
		return refuse("Function tools with reasoning_effort are not supported for %s. Set reasoning_effort to 'none'.", x.model.ID)
	}
	return nil
}

// checkEcho requires the reasoning that each service wants back.
func (x *exchange) checkEcho(body chatBody) *refusal {
	service := x.config.Service
	for i, m := range body.Messages {
		if m.Role != "assistant" {
			continue
		}
		for _, detail := range m.Details {
			signed := detail["format"] == "anthropic-claude-v1" || detail["format"] == "google-gemini-v1"
			if signed && detail["type"] == "reasoning.text" && filled(detail["signature"]) != nil {
				return violate("messages: %d: a reasoning.text item has no signature", i)
			}
		}
		if service == DeepSeek && x.thinks() && len(body.Tools) > 0 && m.Reasoning == nil {
			return violate("messages: %d: the reasoning_content in the thinking mode must be passed back", i)
		}
		if len(m.Calls) == 0 {
			continue
		}
		if got := m.Calls[0].Extra.Google.Signature; service == Gemini && got != thoughtSignature && got != skipSignature {
			return violate("messages: %d: Function call is missing a thought_signature", i)
		}
		x.mu.Lock()
		want, issued := x.details[x.model.ID+m.Calls[0].ID]
		x.mu.Unlock()
		if issued && !reflect.DeepEqual(want, m.Details) {
			return violate("messages: %d: reasoning_details is %v, want %v", i, m.Details, want)
		}
	}
	return nil
}

// reasoningDeltas returns the deltas that come before a reply's content and
// after it, and what OpenRouter must then be sent back.
func (x *exchange) reasoningDeltas(thought string) (before, after, echo []obj) {
	if x.has(EmptyDetails) {
		return []obj{{"reasoning_details": []obj{}}}, nil, []obj{}
	}
	if thought == "" || !x.thinks() {
		return nil, nil, nil
	}
	first, second := halve(thought)
	switch {
	case x.has(ThinkTags):
		return []obj{{"content": "<thi"}, {"content": "nk>" + first}, {"content": second + "</th"}, {"content": "ink>\n\n"}}, nil, nil
	case x.config.Service != OpenRouter:
		return []obj{{"reasoning_content": first, "content": nil}, {"reasoning_content": second}}, nil, nil
	}
	item := func(text string) obj {
		return obj{"type": "reasoning.text", "text": text, "format": "anthropic-claude-v1", "index": 0.0}
	}
	encrypted := obj{"type": "reasoning.encrypted", "data": "b3BhcXVl", "id": "rs_1", "format": "anthropic-claude-v1", "index": 1.0}
	for _, part := range []string{first, second} {
		before = append(before, obj{"reasoning": part, "reasoning_details": []obj{item(part)}, "content": nil})
	}
	if !x.has(UnsignedReasoning) {
		signature, whole := item(""), item(thought)
		signature["signature"], whole["signature"] = thoughtSignature, thoughtSignature
		after, echo = []obj{{"reasoning_details": []obj{signature}}}, []obj{whole}
	}
	return before, append(after, obj{"reasoning_details": []obj{encrypted}}), append(echo, encrypted)
}

func halve(s string) (string, string) {
	runes := []rune(s)
	return string(runes[:len(runes)/2]), string(runes[len(runes)/2:])
}
