package oai

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
)

// A callList joins streamed parts into tool calls.
type callList []*partialCall

type partialCall struct {
	index     *int
	id, name  string
	arguments []byte
	extra     json.RawMessage
}

func (l *callList) add(part toolCall) {
	call := l.find(part)
	if call == nil || call.endsBefore(part) {
		call = &partialCall{index: part.Index}
		*l = append(*l, call)
	}
	call.id, call.name = cmp.Or(call.id, part.ID), cmp.Or(call.name, part.Function.Name)
	call.arguments = append(call.arguments, part.Function.Arguments...)
	if len(part.Extra) > 0 && string(part.Extra) != "null" {
		call.extra = part.Extra
	}
}

// find returns the latest call with the part's index. With no index it goes by
// the id, and failing that takes the latest call of all.
func (l callList) find(part toolCall) *partialCall {
	for _, call := range slices.Backward(l) {
		if part.Index != nil {
			if call.index != nil && *call.index == *part.Index {
				return call
			}
		} else if part.ID == "" || part.ID == call.id {
			return call
		}
	}
	return nil
}

// endsBefore reports whether part starts another call, though neither its index
// nor its id need say so. A name alone does not, as some servers repeat it in every part.
func (c *partialCall) endsBefore(part toolCall) bool {
	name := part.Function.Name
	if name == "" || c.name == "" {
		return false
	}
	if name != c.name || part.ID != "" && c.id != "" && part.ID != c.id {
		return true
	}
	return strings.HasPrefix(strings.TrimSpace(part.Function.Arguments), "{") && json.Valid(c.arguments)
}
