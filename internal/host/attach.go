package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/voiceagent/voiceagent/internal/attachment"
	"github.com/voiceagent/voiceagent/internal/chat"
	"github.com/voiceagent/voiceagent/internal/notes"
	"github.com/voiceagent/voiceagent/internal/protocol"
	"github.com/voiceagent/voiceagent/tools"
)

const (
	maxAttachedText = 1_000_000 // characters
	maxTabParts     = 20        // of read_page
)

// attach reads something, and holds it for the next turn.
func (h *host) attach(ctx context.Context, a protocol.Attach) (protocol.ChatFile, error) {
	if len(h.chat.Latest(0).Chat.Pending) >= chat.MaxAttachments { // before the work of reading
		return protocol.ChatFile{}, chat.ErrTooMany
	}
	read, err := h.read(ctx, a)
	if err != nil {
		return protocol.ChatFile{}, err
	}
	if n := utf8.RuneCountInString(read.Text); read.Data == nil && n > maxAttachedText {
		return protocol.ChatFile{}, fmt.Errorf("That is %d characters, over the limit of %d. Attach less of it.", n, maxAttachedText)
	}
	read.Kind = a.Kind
	file, err := h.chat.Attach(read)
	return protocol.ChatFile(file), err
}

func (h *host) read(ctx context.Context, a protocol.Attach) (read chat.Attachment, err error) {
	read = chat.Attachment{Name: a.Name, Address: a.Address}
	switch a.Kind {
	case "file":
		read.Name, read.Data = cmp.Or(a.Name, "File"), a.Data
		read.Content, err = attachment.Reader{Cache: h.home.Path("cache")}.Read(ctx, a.Name, a.Data)
	case "text":
		read.Name, read.Text = cmp.Or(a.Name, "Pasted text"), a.Text
		if cells, ok := attachment.Cells(a.Text); ok {
			read.Name, read.Content, read.Data = cmp.Or(a.Name, "Pasted cells"), cells, []byte(a.Text)
			read.MediaType = "text/tab-separated-values"
		}
	case "element":
		read.Name, read.Text = cmp.Or(a.Name, "Element"), a.Text
	case "selection":
		read.Name, read.Text = cmp.Or(a.Name, "Selection"), a.Text
	case "screenshot":
		return h.readScreen(ctx)
	case "tab":
		return h.readTab(ctx, a)
	case "chat":
		return h.readChat(ctx, a.ID)
	case "note":
		read.Name, read.Text, err = notes.In(h.store, h.home).ForChat(ctx, a.ID)
	default:
		err = fmt.Errorf("A %q cannot be attached.", a.Kind)
	}
	return read, err
}

// readScreen goes through the gate, as readTab does, so the user's rules for sites hold.
func (h *host) readScreen(ctx context.Context) (chat.Attachment, error) {
	result, err := h.tools.Run(ctx, tools.Call{Name: "screenshot", ByUser: true})
	if err != nil || len(result.Images) == 0 {
		return chat.Attachment{}, cmp.Or(err, errors.New("The browser gave no picture of this tab."))
	}
	shot := chat.ScreenshotOf(result.Images[0])
	content, err := attachment.Reader{}.Read(ctx, shot.Name, shot.Data)
	return chat.Attachment{Name: shot.Name, Address: result.Address, Content: content}, err
}

func (h *host) readTab(ctx context.Context, a protocol.Attach) (chat.Attachment, error) {
	var read chat.Attachment
	var parts []string
	for more := true; more; {
		if len(parts) == maxTabParts {
			read.Notice = "The page is very long, so only its start is attached."
			parts = append(parts, "["+read.Notice+"]")
			break
		}
		result, err := h.tools.Run(ctx, tools.Call{Name: "read_page", Arguments: fmt.Sprintf(`{"tab":%d,"page":%d}`, a.Tab, len(parts)+1), ByUser: true})
		if err != nil {
			return read, err
		}
		page, ok := chat.PageIn(result.Text)
		if !ok {
			return read, errors.New("That tab shows no text. Attach a screenshot of it instead.")
		}
		read.Name, read.Address = cmp.Or(page.Title, a.Name, "Tab"), result.Address
		parts, more = append(parts, page.Text), page.More
	}
	read.Text = strings.Join(parts, "\n\n")
	return read, nil
}

func (h *host) readChat(ctx context.Context, id string) (read chat.Attachment, err error) {
	row, err := h.store.Chat(ctx, id)
	if err != nil {
		return read, err
	}
	read.Name = cmp.Or(row.Title, "Chat")
	read.Text, err = h.store.Markdown(ctx, id)
	return read, err
}

func (h *host) chatFile(ctx context.Context, ref protocol.ChatRef) (protocol.ChatFileContent, error) {
	f, err := h.chat.Content(ctx, ref.ID)
	if len(f.Data) == 0 {
		f.MediaType, f.Data = "text/plain", []byte(f.Text)
	}
	return protocol.ChatFileContent{Name: f.Name, MediaType: f.MediaType, Data: f.Data}, err
}
