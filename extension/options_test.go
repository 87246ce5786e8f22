package extension_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/voiceagent/voiceagent/internal/browsertest"
	"github.com/voiceagent/voiceagent/internal/protocol"
)

// openOptions opens the options with an engine chosen, and waits for them to fill.
func openOptions(b *browsertest.Browser, s *script, engine string) *browsertest.Page {
	s.edit(func() { s.values["engine"] = engine })
	options := b.Open(optionsURL)
	options.Wait(`["listen", "reason", "speak"].every(stage => document.getElementById(stage + "-model").value)`)
	return options
}

func TestOptionsSaveAtOnceAndShowRefusals(t *testing.T) {
	b, s := start(t)
	options := openOptions(b, s, "openrouter")

	options.Click("#reason-immediate")
	s.awaitSetting("reason.immediate", "false")
	shows(options, "#saved", "Saved")
	options.Click("#privacy-no-retention")
	s.awaitSetting("privacy.no_retention", "true")
	pick(options, "#language", "de")
	s.awaitSetting("language", "de")
	options.Eval(element("#audio-sensitivity")+".focus()", nil)
	press(options, kb.ArrowRight+kb.ArrowRight)
	s.awaitSetting("audio.sensitivity", "52")
	for key, id := range map[string]string{"limits.seconds": "#limits-seconds", "limits.spend": "#limits-spend", "local.source": "#local-source"} {
		retype(options, id, "7"+kb.Tab)
		s.awaitSetting(key, "7")
	}

	options.Click("#privacy-local-only")
	shows(options, "#privacy-local-only-message", "Choose the local engine first")
	options.Wait("!" + element("#privacy-local-only") + ".checked")
	retype(options, `#limits-steps`, hostile+kb.Enter)
	shows(options, "#limits-steps-message", hostile+" is not a whole number")

	s.change(func() { s.values["limits.seconds"] = "45" })
	holds(options, "#limits-seconds", "45")
	holds(options, `#limits-steps[aria-invalid="true"]`, hostile) // what was typed outlasts the refusal and the change
	expect(t, options, "!"+element(".hostile"), "text became markup")
	options.CheckLooks("options-openrouter")

	retype(options, "#limits-steps", "20"+kb.Enter)
	options.Wait(element(`#limits-steps[aria-invalid="false"]`))
}

func TestAKeyIsCheckedMaskedAndRemovable(t *testing.T) {
	b, s := start(t)
	options := openOptions(b, s, "")
	lacks(options, "#engine-key")
	options.Click("#engine-openrouter")
	shows(options, "#engine-key-save", "Save")

	retype(options, "#engine-key", "wrong"+kb.Enter)
	shows(options, "#engine-key-message", "does not know this key")
	retype(options, "#engine-key", " "+goodKey+" "+kb.Enter)
	shows(options, "#engine-key-masked", maskedKey)
	holds(options, "#engine-key", "")
	options.Wait(`document.activeElement.id === "engine-key-remove"`)
	expect(t, options, fmt.Sprintf("!document.body.innerHTML.includes(%q)", goodKey), "the page holds the key")

	activate(options, "#engine-key-remove")
	s.await(`key.save {"provider":"openrouter","key":""}`)
	lacks(options, "#engine-key-masked")

	answer(s, protocol.LoginOpenRouter, func(ctx context.Context, _ none) (protocol.Settings, error) {
		if s.count("abandoned") > 0 {
			return s.saveKey(ctx, protocol.Key{Provider: "openrouter", Key: goodKey})
		}
		<-ctx.Done()
		s.record("abandoned", nil)
		return protocol.Settings{}, ctx.Err()
	})
	activate(options, "#engine-key-sign-in")
	s.await("login.openrouter")
	shows(options, "#engine-key-sign-in", "Cancel")
	activate(options, "#engine-key-sign-in")
	s.await("abandoned")
	shows(options, "#engine-key-sign-in", "Sign in")
	lacks(options, "#engine-key-message.error")
	activate(options, "#engine-key-sign-in")
	shows(options, "#engine-key-masked", maskedKey)
}

func TestTheCatalogIsSearchedByKeyboardAndMouse(t *testing.T) {
	b, s := start(t)
	options := openOptions(b, s, "openrouter")
	const list = "#reason-model-list"
	shows(options, "#reason-catalog", "$0.01 in")

	options.Click("#reason-model")
	options.Wait(element(list) + ".children.length === 402") // with the default
	shows(options, list, hostile)
	expect(t, options, "!"+element(".hostile"), "text became markup")
	press(options, "cinder 39")
	options.Wait(element(list) + ".children.length === 4") // three models, and the words themselves
	options.CheckLooks("options-catalog")
	press(options, kb.ArrowDown)
	options.Wait(`document.getElementById(document.activeElement.getAttribute("aria-activedescendant")).innerText.includes("Model 394")`)
	press(options, kb.Enter)
	s.awaitSetting("reason.model", "cinder/model-394")
	shows(options, "#reason-catalog", "$3.95 in")

	for _, leave := range []string{kb.Escape, kb.Tab} {
		retype(options, "#reason-model", "half a sear"+leave)
		holds(options, "#reason-model", "cinder/model-394")
	}
	options.Click("#reason-model")
	options.Click(list + " li")
	s.awaitSetting("reason.model", "")
	holds(options, "#reason-model", "acme/model-0")
	if n := s.count("settings.set"); n != 2 {
		t.Errorf("%d changes were saved, want 2", n)
	}
}

func TestAnotherServerTakesAnAddressAKeyAndATypedModel(t *testing.T) {
	b, s := start(t)
	options := openOptions(b, s, "local")
	lacks(options, "#listen-url, #listen-key, #speak-voice")
	expect(t, options, "!"+element(`#listen-provider [value="piper"]`), "Piper is offered for listening")

	pick(options, "#listen-provider", "custom")
	shows(options, "#listen-catalog", "Nothing answered")
	retype(options, "#listen-url", "http://speech.test/v1"+kb.Enter)
	s.awaitSetting("listen.url", "http://speech.test/v1")
	retype(options, "#listen-key", goodKey+kb.Enter)
	s.await(`key.save {"provider":"custom","stage":"listen"`)
	options.Wait(`document.activeElement.id === "listen-key-remove"`)
	retype(options, "#listen-model", "my-model"+kb.Tab)
	s.awaitSetting("listen.model", "my-model")
	checkNarrow(t, options, "options-custom")
}

func TestAVoiceIsChosenAndPreviewed(t *testing.T) {
	b, s := start(t)
	options := openOptions(b, s, "openrouter")
	holds(options, "#speak-voice", "eve")
	retype(options, "#speak-model", "murmur"+kb.Enter)
	shows(options, "#speak-model-message", "voice was reset")
	holds(options, "#speak-voice", "ash")
	retype(options, "#speak-voice", "fe"+kb.Enter)
	s.awaitSetting("speak.voice", "fern")

	answer(s, protocol.VoicePreview, func(context.Context, none) (protocol.Recording, error) {
		if s.count("voice.preview") == 1 {
			return protocol.Recording{}, errors.New("There is no credit left.")
		}
		return protocol.Recording{WAV: silence(30)}, nil
	})
	options.Click("#preview")
	shows(options, "#preview-message", "no credit")
	options.Eval(`const play = Audio.prototype.play; Audio.prototype.play = function () { window.sample = this; return play.call(this) }; 0`, nil)
	options.Click("#preview")
	options.Wait("sample.duration === 30 && !sample.paused")
	options.Click("#preview")
	options.Wait("sample.paused")
	shows(options, "#preview", "Play")
}

// silence returns a WAV file of 8-bit samples at 8 kHz.
func silence(seconds uint32) []byte {
	const rate = 8000
	le := binary.LittleEndian
	wav := le.AppendUint32([]byte("RIFF"), 36+seconds*rate)
	wav = append(wav, "WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00"...)
	wav = le.AppendUint32(le.AppendUint32(wav, rate), rate)
	wav = le.AppendUint32(append(wav, "\x01\x00\x08\x00data"...), seconds*rate)
	return append(wav, bytes.Repeat([]byte{128}, int(seconds*rate))...)
}

func TestAMicrophoneTestLastsOnlyWhileItIsInSight(t *testing.T) {
	b, s := start(t)
	b.SetMicrophone("granted")
	options := openOptions(b, s, "local")
	s.awaitWatching(protocol.Watching{Levels: true})
	if s.count(`watch {"levels":true,"test":true}`) > 0 {
		t.Fatal("opening the page opened the microphone")
	}
	var device string
	options.Wait(element("#audio-input") + ".options.length > 1")
	options.Eval(element("#audio-input")+".options[1].value", &device)
	pick(options, "#audio-input", device)
	s.awaitSetting("audio.input", device)

	begin := func() {
		s.show(protocol.Status{State: "off"})
		shows(options, "#verdict", "closed")
		options.Click("#test:enabled")
		s.awaitWatching(protocol.Watching{Levels: true, Test: true})
		s.show(protocol.Status{State: "off", Testing: true})
		tell(s, protocol.LevelChanged, protocol.Level{Level: 0.6, Threshold: 0.35})
		shows(options, "#verdict", "Above the mark")
	}
	begin()
	options.CheckLooks("options-local")
	options.Click("#test")
	s.awaitWatching(protocol.Watching{Levels: true})

	begin()
	s.show(protocol.Status{State: "listening"})
	s.awaitWatching(protocol.Watching{Levels: true})

	begin()
	b.Open("about:blank")
	s.awaitWatching(protocol.Watching{})
	options.Focus()
	s.awaitWatching(protocol.Watching{Levels: true})

	begin()
	options.Close()
	s.awaitWatching(protocol.Watching{})
}

func TestDownloadsShowProgressAndCanFailOrBeCancelled(t *testing.T) {
	b, s := start(t)
	outcomes := make(chan error, 1)
	answer(s, protocol.SetupRun, func(ctx context.Context, _ protocol.Job) (protocol.Settings, error) {
		select {
		case err := <-outcomes:
			return s.settings(), err
		case <-ctx.Done():
			return protocol.Settings{}, ctx.Err()
		}
	})
	answer(s, protocol.SetupCancel, func(context.Context, none) (none, error) {
		outcomes <- context.Canceled
		return none{}, nil
	})
	s.edit(func() { s.needs = downloads })
	options := openOptions(b, s, "local")
	shows(options, "#needs", "ollama pull qwen3:4b")
	shows(options, "#download", "Download 211 MB")

	options.Click("#download")
	tell(s, protocol.SetupProgressed, protocol.Progress{Title: "Whisper base", Done: 37e6, Total: 148e6})
	shows(options, "#needs", "37 MB of 148 MB")
	options.CheckLooks("options-downloading")
	options.Click("#download")
	shows(options, "#download", "Download 211 MB")
	lacks(options, "#progress, #download-message.error")

	outcomes <- errors.New("The disk is full.")
	options.Click("#download")
	shows(options, "#download-message", "The disk is full.")

	s.edit(func() { s.needs = downloads[2:] })
	outcomes <- nil
	options.Click("#download")
	lacks(options, "#download")
	s.edit(func() { s.needs = nil })
	options.Click("#recheck")
	shows(options, "#readiness", "Ready")
}
