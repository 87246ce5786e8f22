package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/voiceagent/voiceagent/internal/browsertest"
	"github.com/voiceagent/voiceagent/internal/producttest"
)

// No provider and no model: Whisper hears Piper's voice through Chromium's microphone.
func TestCommandsNeedNoProvider(t *testing.T) {
	p := producttest.New(t).WithModels()
	r := newRoom(t, p)
	address := servePage(t, `<body style="height:5000px"><nav style="position:fixed"></nav><script>
		for (const name of "Apple Banana Cherry Date Elder Fig Grape Hazel Iris Juniper".split(" ")) {
			const button = Object.assign(document.createElement("button"), {textContent: name, onclick: () => window.hit = name})
			document.querySelector("nav").append(button)
		}</script>`)
	page := r.Open(address)
	const numbered = `document.querySelector("voiceagent-mark")`

	t.Log("typed, each from a process of its own")
	if out := p.Run("ask", "show numbers") + p.Run("ask", "3"); !strings.Contains(out, "Clicked number 3.") {
		t.Errorf("ask printed %q", out)
	}
	page.Wait(`window.hit === "Date"`)
	p.Run("config", "set", "sites.read_only", address)
	if out := p.Run("ask", "click fig"); !strings.Contains(out, "You have made this site read-only.") {
		t.Errorf("ask printed %q", out)
	}
	p.Run("config", "set", "sites.read_only", "")

	t.Log("spoken")
	popup := r.start()
	defer func() { t.Logf("last heard %q", popup.Text("#heard")) }()
	command := func(text, note string) {
		from := len(r.speaker.Samples())
		r.insist(t, text, popup.Holds(fmt.Sprintf(`document.querySelector("#reply").innerText.includes(%q)`, note)))
		browsertest.Eventually(t, "the cue", func() bool { return len(sounding(r.speaker.Samples()[from:])) > 0 })
		waitState(popup, "Listening")
	}
	command("Scroll down.", "Scrolled down.")
	page.Wait(`scrollY > 0`)
	command("Show numbers.", "Showing numbers")
	page.Wait(numbered)
	command("Seven.", "Clicked number 7.")
	page.Wait(`window.hit === "Hazel" && !` + numbered)
}
