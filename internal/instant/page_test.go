package instant_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/voiceagent/voiceagent/internal/audio"
	"github.com/voiceagent/voiceagent/internal/synth"
)

func TestCommandsInChromium(t *testing.T) {
	inChromium(t,
		testScrolling, testScrollingAnApp, testFinding, testFieldsAndKeys, testMedia,
		testClicking, testChoosing, testDialogs, testOwnClick, testSiteRules,
		testNumbers, testNumbersFollowTheView, testNumbersOverADialog,
		testTabs, testUnsavedTyping, testOpening, testSearching,
	)
}

const tall = `<div style="height:5000px"></div>`

func testScrolling(r *rig) {
	page := r.open(tall)
	r.hears("scroll up", "This is the top.")
	r.hears("Scroll down, please.", "♪ [Scrolled down.]")
	page.Eval(`step = scrollY`, nil)
	r.equal(page, `step > innerHeight / 2 && step < innerHeight`, "true")
	r.does("Scroll down. Scroll down.", "scroll up")
	r.equal(page, `Math.round(scrollY / step)`, "2")
	r.does("go to the bottom")
	r.hears("scroll down", "This is the bottom.")
	r.does("go to the top")
	r.equal(page, `scrollY`, "0")

	r.does("zoom in", "zoom in", "zoom out")
	page.Wait(`Math.abs(devicePixelRatio - 1.1) < 0.01`)
	r.does("reset the zoom")
	page.Wait(`devicePixelRatio === 1`)
}

func testScrollingAnApp(r *rig) {
	page := r.open(`<style>body { display: flex; height: 100vh } nav, main { overflow: auto }</style>
		<nav style="width:200px">` + tall + `</nav><main id=pane style="flex:1">` + tall + `</main>
		<dialog id=terms style="height:200px; width:300px">` + tall + `</dialog>`)
	r.does("scroll down")
	r.equal(page, `[scrollY, pane.scrollTop > 0]`, "0,true")
	page.Eval(`pane.scrollTop = 0; terms.showModal()`, nil)
	r.does("scroll down")
	r.equal(page, `[pane.scrollTop, terms.scrollTop > 0]`, "0,true")

	inner := r.serve("docs.test", tall+`<script>onscroll = () => top.postMessage({hit: "frame"}, "*")</script>`)
	page = r.open(`<iframe style="width:90vw; height:100vh" src="` + inner + `"></iframe>`)
	r.clicks(page, "scroll down", "frame")
}

func testFinding(r *rig) {
	page := r.open(`<p>Steam the milk. <span hidden>Café</span>` + tall + `<p id=first>A <b>ca</b>fé.` + tall + `<p id=second>CAFE` + tall +
		`<iframe src="` + r.serve("docs.test", "The last cafe") + `"></iframe>`)
	inView := func(id string) string {
		return fmt.Sprintf(`(y => y > 0 && y < innerHeight)(%s.getBoundingClientRect().top)`, id)
	}
	r.hears("next", toModel)
	r.hears("find cafe on this page", "match 1 of 3")
	r.equal(page, inView("first"), "true")
	r.equal(page, `[...CSS.highlights.get("voiceagent-found")].map(String)`, "café,CAFE")
	r.hears("Next.", "Match 2 of 3")
	r.equal(page, inView("second"), "true")
	r.hears("find next", "Match 3 of 3")
	page.Wait(inView(`document.querySelector("iframe")`))
	r.hears("what does that mean?", toModel)
	r.hears("next", toModel)
	r.does("stop")
	r.equal(page, `[CSS.highlights.size, document.adoptedStyleSheets.length]`, "0,0")

	r.hears("find tea on this page", "I did not find “tea” on this page.")
	r.hears("find cheap flights", toModel)
}

func testFieldsAndKeys(r *rig) {
	page := r.open(`<input id=a value=Ada> <a href=/help>Help</a> <input disabled> <input hidden> <textarea id=b></textarea>`)
	r.does("next field", "select all", "copy", "next field")
	r.equal(page, `document.activeElement.id`, "b")
	r.hears("paste", "not approved")
	r.approves = true
	r.does("paste", "press backspace")
	r.equal(page, `b.value`, "Ad")
	r.does("undo")
	r.equal(page, `b.value`, "Ada")
	r.does("redo")
	r.equal(page, `b.value`, "Ad")
	r.does("previous field", "press tab")
	r.equal(page, `document.activeElement.text`, "Help")
	r.wasAsked(2)
}

func testMedia(r *rig) {
	r.mux.HandleFunc("/tone.wav", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write(audio.WAV(synth.Beep(time.Minute, -40, 440), audio.MicrophoneRate))
	})
	player := r.serve("radio.test", `<audio controls src=/tone.wav
		onplay="top.postMessage({hit: 'playing'}, '*')" onpause="top.postMessage({hit: 'paused'}, '*')"></audio>`)
	page := r.open(`<iframe allow=autoplay src="` + player + `"></iframe>`)
	r.hears("pause", toModel)
	r.clicks(page, "play", "playing")
	r.clicks(page, "pause the music", "paused")

	r.open(`No sound here`)
	r.clicks(page, "play", "playing")
	r.worker.Wait(`chrome.tabs.query({audible: true}).then(tabs => tabs.length)`)
	r.clicks(page, "pause", "paused")
}
