package terminal

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"golang.org/x/term"
)

// pasteGap is longer than any pause within one paste.
const pasteGap = 200 * time.Millisecond

const (
	ctrlC = "\x03"
	ctrlD = "\x04\x00" // it arrives as a zero if it was typed ahead
)

// ReadPasted is [Console.ReadSecret] for text that may be long or have many
// lines, none of which must be left for the shell to run. It keeps at most limit+1 bytes.
func (c Console) ReadPasted(ctx context.Context, prompt string, limit int) (string, error) {
	if !c.Interactive() {
		return await(ctx, func() (string, error) {
			text, err := io.ReadAll(io.LimitReader(c.In, int64(limit)+1))
			return string(text), err
		})
	}
	// A terminal that edits lines cuts a long one short.
	fd := int(c.In.Fd())
	state, err := term.MakeRaw(fd)
	if err != nil {
		return "", err
	}
	defer c.Warn("")
	defer func() { _ = term.Restore(fd, state) }()
	_, _ = fmt.Fprint(c.Err, prompt)

	var text []byte
	for entered := false; ; {
		patient, cancel := context.WithCancel(ctx)
		if entered {
			time.AfterFunc(pasteGap, cancel)
		}
		more, err := await(patient, c.readSome)
		cancel()
		text = append(text, more[:min(len(more), limit+1-len(text))]...)
		switch {
		case strings.Contains(more, ctrlC):
			return "", errors.New("Cancelled. Nothing was changed.")
		case err != nil || strings.ContainsAny(more, ctrlD):
			return strings.TrimRight(string(text), ctrlD), ctx.Err()
		default:
			entered = strings.HasSuffix(more, "\r") || strings.HasSuffix(more, "\n")
		}
	}
}

func (c Console) readSome() (string, error) {
	buffer := make([]byte, 4096)
	n, err := c.In.Read(buffer)
	return string(buffer[:n]), err
}
