package extension_test

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/voiceagent/voiceagent/internal/protocol"
)

func TestTheFirstRunGoesFromNothingToTalking(t *testing.T) {
	b, s := start(t)
	s.edit(func() { s.needs = downloads })
	welcome := b.Open(welcomeURL)
	shows(welcome, "#microphone", "Allow while visiting the site")
	shows(welcome, "#download", "211 MB")
	shows(welcome, "#destinations", "Stays on this computer (Ollama)")
	lacks(welcome, "#destinations .online")
	welcome.WaitText("no account and no language model")
	shows(welcome, ".examples", "What can I say?")
	shows(welcome, "#destinations", "with the page that is open")
	welcome.CheckLooks("welcome-fresh")
	welcome.Click("#reason-see-page")
	s.awaitSetting("reason.see_page", "false")
	shows(welcome, "#destinations", "Each question, and any page")

	b.SetMicrophone("granted")
	shows(welcome, "#allowed", "Allowed")
	s.edit(func() { s.needs = nil })
	welcome.Click("#engine-openrouter")
	shows(welcome, "#destinations", "Sent to OpenRouter")
	lacks(welcome, "#destinations .local")
	retype(welcome, "#engine-key", goodKey+kb.Enter)
	shows(welcome, "#engine-key-masked", maskedKey)

	welcome.Click("#toggle")
	s.await("session.start")
	s.show(protocol.Status{State: "speaking", Heard: question, ReplyHTML: reply})
	shows(welcome, "#state", "Speaking")
	shows(welcome, "#reply", "sourdough")
	welcome.CheckLooks("welcome-talking")
	checkNarrow(t, welcome, "welcome")
}

func TestV14AnExtensionTabAsksForTheMicrophone(t *testing.T) {
	b, _ := start(t)
	welcome := b.Open(welcomeURL)
	welcome.Eval(`const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices)
		navigator.mediaDevices.getUserMedia = wish => window.asked = open(wish); 0`, nil)
	welcome.Click("#allow")
	welcome.Wait("window.asked !== undefined")

	b.SetMicrophone("denied")
	for _, text := range []string{"refused the microphone", "set Microphone to Allow", "In the system"} {
		shows(welcome, "#microphone", text)
	}
	welcome.CheckLooks("welcome-refused")

	b.SetMicrophone("granted")
	shows(welcome, "#allowed", "Allowed")
	lacks(welcome, ".remedies")
}
