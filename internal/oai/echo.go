package oai

import (
	"encoding/json"
	"slices"
)

// An Echo names the reasoning that a server needs sent back with its own messages.
type Echo string

// The kinds of echo. Each server refuses the fields of the others.
const (
	EchoDetails   Echo = "reasoning_details" // OpenRouter
	EchoContent   Echo = "reasoning_content" // DeepSeek
	EchoSignature Echo = "extra_content"     // Gemini
)

// foreignCall is what Gemini takes in place of a signature, on a call that it did not make.
const foreignCall = `{"google":{"thought_signature":"skip_thought_signature_validator"}}`

// A memo is what goes in a message's opaque part. Signatures hold for one model only.
type memo struct {
	Echo      Echo                       `json:"echo"`
	Model     string                     `json:"model"`
	Details   []detail                   `json:"details,omitzero"`
	Reasoning string                     `json:"reasoning,omitempty"`
	Extras    map[string]json.RawMessage `json:"extras,omitempty"` // by call id
}

func (how Chat) opaque(all memo) json.RawMessage {
	kept := memo{Echo: how.Echo, Model: how.Model}
	switch {
	case how.Echo == EchoDetails && all.Details != nil:
		kept.Details = all.Details
	case how.Echo == EchoContent && all.Reasoning != "":
		kept.Reasoning = all.Reasoning
	case how.Echo == EchoSignature && len(all.Extras) > 0:
		kept.Extras = all.Extras
	default:
		return nil
	}
	data, _ := json.Marshal(kept) // all of it was decoded from JSON
	return data
}

func (how Chat) echo(opaque json.RawMessage, out *message) {
	var kept memo
	if json.Unmarshal(opaque, &kept) != nil || kept.Echo != how.Echo || kept.Model != how.Model {
		kept = memo{}
	}
	switch how.Echo {
	case EchoDetails:
		out.ReasoningDetails = kept.Details
	case EchoContent:
		out.ReasoningContent = &kept.Reasoning // needed even when empty
	case EchoSignature:
		for i, call := range out.Calls {
			out.Calls[i].Extra = kept.Extras[call.ID]
		}
		if len(out.Calls) > 0 && out.Calls[0].Extra == nil {
			out.Calls[0].Extra = json.RawMessage(foreignCall)
		}
	}
}

// A detail is one item of reasoning_details, with every field kept as it came.
type detail map[string]json.RawMessage

func (d detail) text(field string) string {
	var s string
	_ = json.Unmarshal(d[field], &s) // anything else counts as empty
	return s
}

func (d detail) isText() bool { return d.text("type") == "reasoning.text" }

// A detailList gathers streamed details. It stays nil until a list, even an empty one, has come.
type detailList []detail

// add joins each fragment of text to the one before it. Its signature comes in the last.
func (l *detailList) add(items []detail) {
	if items != nil && *l == nil {
		*l = detailList{}
	}
	for _, item := range items {
		if item == nil {
			continue
		}
		if n := len(*l); n == 0 || !(*l)[n-1].join(item) {
			*l = append(*l, item)
		}
	}
}

func (d detail) join(next detail) bool {
	if !d.isText() || !next.isText() || d.text("signature") != "" && next.text("text") != "" {
		return false
	}
	// Two JSON strings join at their quotes, which saves decoding all the text so far.
	if more := next["text"]; next.text("text") != "" {
		if text := d["text"]; len(text) > 0 && text[0] == '"' {
			d["text"] = append(text[:len(text)-1], more[1:]...)
		} else {
			d["text"] = more
		}
	}
	for field, value := range next {
		if had := string(d[field]); had == "" || had == "null" || had == `""` {
			d[field] = value
		}
	}
	return true
}

// signed leaves out the text that its provider would refuse for lack of a signature.
func (l detailList) signed() []detail {
	return slices.DeleteFunc(l, func(d detail) bool {
		format := d.text("format")
		return d.isText() && d.text("signature") == "" && (format == "anthropic-claude-v1" || format == "google-gemini-v1")
	})
}
