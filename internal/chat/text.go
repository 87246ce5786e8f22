package chat

import (
	"slices"
	"strings"

	"github.com/voiceagent/voiceagent/internal/prose"
	"github.com/voiceagent/voiceagent/internal/untrusted"
)

// paragraphs joins the texts that are not empty.
func paragraphs(texts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return text == "" }), "\n\n")
}

// head returns the first n characters of text, and an ellipsis if it had more.
func head(text string, n int) string {
	start, rest := prose.CutAt(text, n)
	if rest != "" {
		return start + "…"
	}
	return strings.Clone(start) // which would otherwise keep all of the text that it was cut from
}

// sharedStart returns how many bytes of whole characters two texts start with alike.
func sharedStart(a, b string) int {
	for i, r := range a {
		if !strings.HasPrefix(b[i:], string(r)) {
			return i
		}
	}
	return len(a)
}

// firstLine returns the start of a result, without a page's text or its marks.
func firstLine(text string) string {
	text, _, _ = strings.Cut(text, "\n")
	return head(strings.TrimSpace(strings.TrimSuffix(text, untrusted.Notice)), maxOutcome)
}
