package extension_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/voiceagent/voiceagent/internal/config"
	"github.com/voiceagent/voiceagent/internal/protocol"
)

func TestTheOptionsHaveTheHandsFreeSettings(t *testing.T) {
	b, s := start(t)
	options := openOptions(b, s, "local")
	for _, key := range config.Keys {
		// The first two are for the command line, and the last is a list of its own.
		if !slices.Contains([]string{"local.runtime", "local.espeak", "mcp.clients"}, key.Name) {
			id := strings.NewReplacer(".", "-", "_", "-").Replace(key.Name)
			expect(t, options, element("#"+id), key.Name+" has no control")
		}
	}
	for id, want := range map[string]string{"#speak-speed": "1", "#turn-mode": "open", "#turn-patience-ms": "0", "#wake-phrase": "hey browser"} {
		holds(options, id, want)
	}
	// The host's own rules decide whether each choice is a value of its setting.
	for _, key := range []string{"speak.speed", "turn.mode", "turn.patience_ms", "idle.action"} {
		var values []string
		options.Eval(fmt.Sprintf("[...%s.options].map(o => o.value)", element("#"+strings.NewReplacer(".", "-", "_", "-").Replace(key))), &values)
		for _, value := range values {
			if saved, err := (config.Settings{}).With(key, value); err != nil || saved.Text(key) != value {
				t.Errorf("%s offers %q: %v", key, value, err)
			}
		}
	}

	pick(options, "#turn-mode", "push")
	s.awaitSetting("turn.mode", "push")
	options.Click("#wake-with-browser")
	s.awaitSetting("wake.with_browser", "true")
	retype(options, "#dictation-vocabulary", "Siobhan, gRPC"+kb.Enter)
	s.awaitSetting("dictation.vocabulary", "Siobhan, gRPC")
	s.change(func() { s.values["speak.speed"] = "1.15" })
	holds(options, "#speak-speed", "1.15")
}

func TestSpeechModelsAreDownloadedUsedAndRemoved(t *testing.T) {
	b, s := start(t)
	outcomes := make(chan error, 1)
	answer(s, protocol.SetupRun, func(ctx context.Context, job protocol.Job) (settings protocol.Settings, err error) {
		if job.Pull != "" {
			select {
			case err = <-outcomes:
			case <-ctx.Done():
				err = ctx.Err()
			}
		}
		s.edit(func() {
			for i, m := range s.speech {
				if err == nil && m.Name == job.Pull+job.Remove {
					s.speech[i].Installed, s.speech[i].InUse = job.Pull != "", job.Pull == "base"
				}
			}
		})
		if settings = s.settings(); job.Remove == john {
			settings.Notice = "It was in use."
		}
		return settings, err
	})
	answer(s, protocol.SetupCancel, func(context.Context, none) (none, error) {
		outcomes <- context.Canceled
		return none{}, nil
	})
	row := func(name, part string) string { return fmt.Sprintf("[data-model=%q] %s", name, part) }

	options := openOptions(b, s, "local")
	lacks(options, "#whisper-offer")
	shows(options, row(thorsten, ""), "German (Germany) · 63 MB · Licence: see its model card")
	shows(options, row(thorsten, ".tag"), "Needed")
	shows(options, row(john, ".tag"), "In use")

	activate(options, row("tiny", ".action"))
	s.await(`setup.run {"pull":"tiny"}`)
	tell(s, protocol.SetupProgressed, protocol.Progress{Title: "Whisper tiny", Done: 38e6, Total: 152e6})
	shows(options, row("tiny", ""), "38 MB of 152 MB")
	options.Wait(element(row("base", ".action:disabled")))
	options.CheckLooks("options-speech")
	press(options, kb.Enter) // the button has kept the focus
	shows(options, row("tiny", ".action"), "Download")
	shows(options, "#models-whisper-message", "Cancelled")

	outcomes <- errors.New("The disk is full.")
	press(options, kb.Enter)
	shows(options, "#models-whisper-message.error", "disk is full")
	outcomes <- nil
	press(options, kb.Enter)
	shows(options, row("tiny", ".use"), "Use")
	activate(options, row("tiny", ".use"))
	s.awaitSetting("listen.model", "tiny")
	activate(options, row("tiny", ".action"))
	shows(options, row("tiny", ".action"), "Download")

	activate(options, row(john, ".action"))
	shows(options, row(john, ".message"), "It is in use")
	if s.count(`setup.run {"remove":"en`) > 0 {
		t.Error("a voice in use was removed at the first press")
	}
	press(options, kb.Enter)
	shows(options, "#models-voice-message", "It was in use.")

	options.Click("#engine-openrouter")
	shows(options, "#whisper-offer", "wake phrase")
	outcomes <- nil
	activate(options, "#add-whisper")
	s.await(`setup.run {"pull":"base"}`)
	lacks(options, "#whisper-offer")
}
