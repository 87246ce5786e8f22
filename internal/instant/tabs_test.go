package instant_test

import (
	"fmt"
	"strings"

	"github.com/voiceagent/voiceagent/internal/browsertest"
)

// openTab opens a tab that a command may close. Unlike r.open, it attaches no debugger.
func (r *rig) openTab(address string) {
	r.Helper()
	r.worker.Eval(fmt.Sprintf(`chrome.tabs.create({url: %q}).then(() => 0)`, address), nil)
	r.worker.Wait(`(async () => ` + frontTab + `.status === "complete")()`)
}

func testTabs(r *rig) {
	mail, news := r.serve("post.test", "<title>Inbox (3) - Postbox</title>"), r.serve("daily.test", "<title>Morning News</title>")
	r.openTab(mail)
	r.openTab(news)
	for _, step := range [][2]string{
		{"previous tab", mail}, {"next tab", news}, {"switch to the inbox tab", mail}, {"switch to morning news", news}, {"go to postbox", mail},
		{"new tab", "chrome://new"}, {"previous tab", news}, {"close this tab", "chrome://new"}, {"reopen the tab", news},
	} {
		r.does(step[0])
		r.shows(step[1])
	}
	r.hears("switch to the weather tab", "I found no tab called “weather”.")
	r.hears("switch to French", toModel)

	for _, address := range []string{"chrome://version", browsertest.Origin + "/devices/index.html"} {
		r.openTab(address)
		r.does("close the tab")
		r.equal(r.worker, frontTab+".url.startsWith('"+address+"')", "false")
	}
	if !r.browser.Has(news) {
		r.Error("closing the extension's page closed a web page")
	}
}

func testUnsavedTyping(r *rig) {
	address := r.serve("shop.test", `<textarea id=draft></textarea><script>draft.value = "Dear Ada"</script>`)
	r.openTab(address)
	r.hears("reload", "not approved")
	r.hears("close the tab", "not approved")
	r.wasAsked(2)

	other := r.serve("other.test", "Other")
	r.does("open " + other)
	r.shows(other)
	r.does("previous tab")
	r.shows(address)
	r.approves = true
	r.does("close the tab")
	browsertest.Eventually(r, "the tab's closing", func() bool { return !r.browser.Has(address) })
}

func testOpening(r *rig) {
	first, recipes := r.serve("shop.test", tall), r.serve("food.test", `<script>document.title = sessionStorage.n = +(sessionStorage.n ?? 0) + 1</script>`)
	r.worker.Eval(fmt.Sprintf(`chrome.bookmarks.create({title: "Soup recipes", url: %q}).then(() => 0)`, recipes), nil)
	r.does("new tab")
	r.hears("scroll down", "does not let me")
	spoken := strings.NewReplacer("http://", "", ".", " dot ", ":", " colon ", "/", " slash ").Replace(first)
	r.does("go to "+spoken, "scroll down")
	r.shows(first)
	r.does("open soup recipes")
	r.shows(recipes)
	r.does("reload")
	r.worker.Wait(`(async () => ` + frontTab + `.title === "2")()`)
	for _, step := range [][2]string{{"go back", first}, {"go forward", recipes}, {"go back", first}, {"open my soup bookmark", recipes}} {
		r.does(step[0])
		r.shows(step[1])
	}
	r.hears("open the bookmark called taxes", "I found no bookmark")
	r.hears("open the pod bay doors", toModel)
	r.wasAsked(0)
}

func testSearching(r *rig) {
	r.does("new tab", "search for green tea & milk")
	r.shows("engine.test" + r.port + "/search?q=green+tea+%26+milk")
	r.set("sites.blocked", "google.com")
	r.does("search for oolong")
	r.shows("duckduckgo.com/?q=oolong")
}
