package oai

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/internal/audio"
	"github.com/voiceagent/voiceagent/internal/remote"
)

const (
	// BareRate is the rate of PCM whose content type gives none.
	BareRate = 24000

	// defaultMaxInput is the least that any model in OpenRouter's catalog is known to take.
	defaultMaxInput = 3000

	maxSpeechSize = 64 << 20
)

// Speech says how to speak.
type Speech struct {
	Model    string
	Voice    string   // left out if empty
	Formats  []string // in order of preference
	MaxInput int      // characters in one request, if fewer than 3,000; longer text takes several
	Fields   Fields
}

// Speak keeps the contract of [engine.Speaker].
func (c *Client) Speak(ctx context.Context, how Speech, text string, play func(engine.Audio) error) error {
	for _, part := range split(text, cmp.Or(how.MaxInput, defaultMaxInput)) {
		resp, err := negotiate(c, how.Model, how.Formats, formatToBlame, func(format string) (*remote.Response, error) {
			body := Fields{"model": how.Model, "input": part, "response_format": format}
			if how.Voice != "" {
				body["voice"] = how.Voice
			}
			maps.Copy(body, how.Fields)
			return c.PostJSON(ctx, "audio/speech", body, maxSpeechSize)
		})
		if err != nil {
			return err
		}
		if err := c.playReply(resp, play); err != nil {
			return err
		}
	}
	return ctx.Err()
}

var aboutModel = regexp.MustCompile(`(?i)valid model|model.not.found`)

// formatToBlame takes nearly any bad request for a refused format, because the
// wording varies and may be no more than "Provider returned 400".
func formatToBlame(err error) bool {
	r := remote.Rejected(err)
	return r != nil && remote.Is(err, engine.Refused) && !r.Mentions(aboutModel) &&
		(r.Status == http.StatusBadRequest || r.Status == http.StatusUnprocessableEntity)
}

func (c *Client) playReply(resp *remote.Response, play func(engine.Audio) error) error {
	defer resp.Close()
	kind, parameters := resp.MediaType()
	if kind == "application/json" || strings.HasPrefix(kind, "text/") {
		if err := resp.Decode(new(any)); err != nil {
			return err
		}
		return c.Unreadable(fmt.Errorf("speech came as %s", kind))
	}

	var played bool
	var playErr error
	body := bufio.NewReader(resp)
	var err error
	if head, _ := body.Peek(4); len(head) > 0 { // resp keeps any error
		err = decodeSpeech(body, head, kind, parameters, func(samples []int16, rate int) error {
			if playErr = resp.Err(); playErr == nil {
				played, playErr = true, play(engine.Audio{Samples: samples, Rate: rate})
			}
			return playErr
		})
	}
	switch {
	case playErr != nil:
		return playErr
	case resp.Err() != nil:
		return resp.Err()
	case err != nil:
		failure := remote.Errorf(engine.Unavailable, "%s sent speech that cannot be played. Try again, or choose another speech model.", c.Name())
		failure.Cause = err
		return failure
	case !played:
		return remote.Errorf(engine.EmptyReply, "%s sent no speech. Try again, or choose another speech model.", c.Name())
	}
	resp.Drain()
	return nil
}

// decodeSpeech goes by what the reply declares, not by what was asked for,
// since some servers ignore that. Nothing undeclared is played as PCM if it
// starts like a file, which would be loud noise.
func decodeSpeech(r io.Reader, head []byte, kind string, parameters map[string]string, sink audio.Sink) error {
	undeclared := kind == "" || kind == "application/octet-stream"
	switch {
	case bytes.Equal(head, []byte("RIFF")):
		return audio.ReadWAV(r, sink)
	case kind == "audio/mpeg", kind == "audio/mp3", undeclared && startsLikeMP3(head):
		return audio.ReadMP3(r, sink)
	case undeclared && (bytes.Equal(head, []byte("OggS")) || bytes.Equal(head, []byte("fLaC"))):
		return fmt.Errorf("speech came as %s", head)
	case undeclared, slices.Contains([]string{"audio/pcm", "audio/x-pcm", "audio/l16", "audio/raw"}, kind):
		// A value that is not a number becomes zero, which ReadPCM refuses.
		rate, _ := strconv.Atoi(cmp.Or(parameters["rate"], strconv.Itoa(BareRate)))
		channels, _ := strconv.Atoi(cmp.Or(parameters["channels"], "1"))
		return audio.ReadPCM(r, audio.Format{Rate: rate, Channels: channels}, sink)
	default:
		return fmt.Errorf("speech came as %s", kind)
	}
}

func startsLikeMP3(head []byte) bool {
	return bytes.HasPrefix(head, []byte("ID3")) || len(head) > 1 && head[0] == 0xFF && head[1]&0xF6 == 0xF2
}

// split cuts text into parts of at most limit characters, at a space where there is one.
func split(text string, limit int) []string {
	var parts []string
	for rest := []rune(text); len(rest) > 0; {
		n := len(rest)
		if n > limit {
			for n = limit; n > 0 && !unicode.IsSpace(rest[n]); {
				n--
			}
			n = cmp.Or(n, limit)
		}
		if part := strings.TrimSpace(string(rest[:n])); part != "" {
			parts = append(parts, part)
		}
		rest = rest[n:]
	}
	return parts
}
