package chat

import (
	"fmt"
	"slices"
	"strings"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/internal/prompt"
	"github.com/voiceagent/voiceagent/internal/sources"
	"github.com/voiceagent/voiceagent/internal/untrusted"
)

const (
	// pictureTurns is how many turns back the model still sees attached pictures.
	pictureTurns = 3
	pictureGone  = "\n(The picture is no longer shown.)"

	// A snapshot is out of date after one more turn, and another long result is cut after freshTurns.
	freshTurns   = 3
	maxOldResult = 600
	foldedNote   = "\n(From an earlier turn. search_earlier finds what pages said; a new snapshot gives refs.)"
	filesCutNote = "\n(search_earlier searches the whole of what was attached.)"

	summaryIntro = "A summary of the start of our conversation. search_earlier finds its pages and files.\n"
	maxDigest    = 2000
)

// remembered reports whether the model's history has the turn.
func (t *turn) remembered() bool {
	if t.Replaced {
		return t.deeds() != "" // a step that was still running may have only read
	}
	return t.listed && (len(t.messages) > 0 || t.State != running && !t.Unanswered)
}

// recent returns the remembered turns that the summary does not stand for.
func (ch *chat) recent() []*turn {
	turns := slices.Clone(ch.turns[ch.find(ch.summarized)+1:])
	return slices.DeleteFunc(turns, func(t *turn) bool { return !t.remembered() })
}

// recall returns the messages for a question. Where no summary has been made in
// time, the oldest turns give way to a list of what was asked and done in them.
func (ch *chat) recall(question engine.Message) []engine.Message {
	turns := ch.recent()
	from := oldestWithin(turns, ch.capacity()-sizeOf(question))

	var conversation []engine.Message
	if summary := paragraphs(ch.summary, digest(turns[:from])); summary != "" {
		conversation = []engine.Message{{Role: engine.RoleUser, Attached: summaryIntro + sources.Retold + untrusted.Mark(summary)}}
	}
	for i, t := range turns[from:] {
		conversation = extend(conversation, t.recalled(len(turns)-from-i)...)
	}
	return extend(conversation, question)
}

// oldestWithin returns the index from which turns fit in size bytes. The last one is always kept.
func oldestWithin(turns []*turn, size int) int {
	for i, t := range slices.Backward(turns) {
		if size -= sizeOf(t.recalled(len(turns) - i)...); size < 0 {
			return min(i+1, len(turns)-1)
		}
	}
	return 0
}

// recalled returns the turn as the model sees it, age turns later.
func (t *turn) recalled(age int) []engine.Message {
	if t.Replaced { // its words are no longer the user's
		return []engine.Message{{Role: engine.RoleUser, Attached: replacedIntro + sources.Retold + untrusted.Mark(t.deeds())}}
	}
	question := engine.Message{Role: engine.RoleUser, Text: t.Question, Attached: t.attachedText()}
	if short := prompt.Shorten(t.shown, t.chat.capacity()*2/3); short != t.shown { // the room was not known when they were attached
		question.Attached = paragraphs(short+filesCutNote, t.extra)
	}
	if age <= pictureTurns {
		question.Images = t.pictures
	}
	if len(question.Images) == 0 && slices.ContainsFunc(t.Attached, File.isPicture) {
		question.Attached += pictureGone
	}
	messages := append([]engine.Message{question}, t.messages...)
	for i, m := range messages {
		stale := age > freshTurns || age > 1 && strings.Contains(m.Text, "[ref=")
		if m.Role != engine.RoleTool || !stale {
			continue
		}
		if short := prompt.Shorten(m.Text, maxOldResult); short != m.Text {
			messages[i].Text = strings.TrimSuffix(short, prompt.CutMark) + foldedNote
		}
	}
	return messages
}

// extend joins two messages in a row from one side, which some models refuse.
func extend(conversation []engine.Message, messages ...engine.Message) []engine.Message {
	for _, m := range messages {
		n := len(conversation)
		if n == 0 || conversation[n-1].Role != m.Role || m.Role == engine.RoleTool {
			conversation = append(conversation, m)
			continue
		}
		last := conversation[n-1]
		m.Text, m.Attached = strings.TrimSpace(last.Text+"\n"+m.Text), paragraphs(last.Attached, m.Attached)
		if m.Images = slices.Concat(last.Images, m.Images); len(m.Calls) == 0 {
			m.Opaque = nil // it may sign the text as it was
		}
		conversation[n-1] = m
	}
	return conversation
}

func sizeOf(messages ...engine.Message) (size int) {
	for _, m := range messages {
		size += len(m.Text) + len(m.Attached) + len(m.Opaque)
		for _, call := range m.Calls {
			size += len(call.Arguments)
		}
	}
	return size
}

// digest lists the latest of some turns in a few words each.
func digest(turns []*turn) (list string) {
	for _, t := range slices.Backward(turns) {
		entry := t.deeds()
		if !t.Replaced {
			entry = fmt.Sprintf("The user said: %q\n%s", head(t.Question, 120), entry)
		}
		if len(list)+len(entry) > maxDigest {
			break
		}
		list = entry + list
	}
	return strings.TrimSpace(list)
}

// Earlier returns what the user has lately said in the open chat and what reached them in reply, without tools or files.
func (c *Current) Earlier() (said []engine.Message) {
	ch := c.lock()
	defer c.mu.Unlock()
	for _, t := range ch.turns {
		if !t.remembered() || t.Replaced {
			continue
		}
		said = append(said, engine.Message{Role: engine.RoleUser, Text: t.Question})
		if t.Heard > 0 {
			said = append(said, engine.Message{Role: engine.RoleAssistant, Text: t.Reply[:min(t.Heard, len(t.Reply))]})
		}
	}
	return said
}
