package answer

import "strings"

const (
	thinkOpen  = "<think>"
	thinkClose = "</think>"
)

// A thinkFilter removes think tags, and the reasoning between them, from a
// stream that may be cut anywhere.
type thinkFilter struct {
	thinking bool
	held     string // what may be the start of a tag
}

func (f *thinkFilter) push(piece string) string {
	var out strings.Builder
	rest := f.held + piece
	f.held = ""
	for rest != "" {
		switch {
		case strings.HasPrefix(rest, thinkOpen):
			f.thinking, rest = true, rest[len(thinkOpen):]
		case strings.HasPrefix(rest, thinkClose):
			f.thinking, rest = false, rest[len(thinkClose):]
		case strings.HasPrefix(thinkOpen, rest), strings.HasPrefix(thinkClose, rest):
			f.held, rest = rest, ""
		default:
			if !f.thinking {
				out.WriteByte(rest[0])
			}
			rest = rest[1:]
		}
	}
	return out.String()
}

func (f *thinkFilter) flush() string {
	if f.thinking {
		return ""
	}
	return f.held
}
