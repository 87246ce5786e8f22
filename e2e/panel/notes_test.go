package panel

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/voiceagent/voiceagent/internal/browsertest"
	"github.com/voiceagent/voiceagent/internal/control"
	"github.com/voiceagent/voiceagent/internal/protocol"
)

const lisbon = "## Three days in May\n\nRide the **old trams** early, before the queues. <img src=x onerror=alert(1)>\n\n" +
	"| Day | Where |\n|---|---|\n| Friday | Alfama |\n| Saturday | Belém |\n\n- Passport\n- Walking shoes"

func (p panel) awaitText(text string) {
	p.t.Helper()
	p.await(fmt.Sprintf(`document.querySelector("#note-body")?.value === %q`, text))
}

var noteID = regexp.MustCompile(`Lisbon \(id (\w+)`)

// openLisbon shows that note in the editor.
func (k *keeping) openLisbon() {
	k.t.Helper()
	k.p.goTo("notes/" + noteID.FindStringSubmatch(k.product.Run("tool", "search_notes"))[1])
	k.p.press("Edit")
}

func (k *keeping) writesANote() {
	k.product.Run("tool", "write_note", `{"title":"Sourdough","text":"500 g flour, 375 g water and 10 g salt. Fold the dough four times in two hours, leave it in the cold overnight, and bake it for forty minutes in a covered pot at 240 degrees. Let the loaf cool for an hour before you cut it, or the crumb will be gummy."}`)
	k.p.goTo("notes")
	k.p.press("New note")
	k.p.fill("#note-title", "Lisbon")
	k.p.fill("#note-body", lisbon)
	k.p.fill("#note-body", strings.Repeat("x", 200_001))
	k.p.see(".toast.failure", "does not fit")
	k.p.see("#note-standing", "Saved")
	k.p.press("Read")
	k.p.see("#note-reading td", "Belém")
	k.p.gone("#note-reading img")

	// The agent's edit shows in an editor that has nothing unsaved, and can be taken back.
	k.product.Send("Add sunscreen to my note.")
	k.p.see("#note-reading li", "Sunscreen")
	k.p.press("More")
	k.p.press("History")
	k.p.see("dialog .list-row", "The agent")
	k.p.checkLooks("note-history")
	k.p.click("dialog .row-words", "You")
	k.p.press("Restore")
	k.p.awaitText(lisbon)

	k.p.press("Back")
	k.p.see(".list-row", "Lisbon")
	k.p.pressIn("Sourdough", "Favourite")
	k.p.see(".list-row:first-child", "Sourdough")
	k.p.checkLooks("notes")
	k.p.fill("[type=search]", "belem")
	k.p.gone(".list-row", "Sourdough")
	k.p.see(".list-row:first-child .row-detail", "Belém")
	k.p.click(".row-words", "Lisbon")
	k.p.see("#note-reading td", "Belém")
	k.p.press("Back")
	k.p.fill("[type=search]", "")

	k.startChat()
	k.p.ask("What do my notes say about trams?")
	k.wantTold(0, "Walking shoes")
}

func (k *keeping) attachesToANote() {
	folder, tickets := k.t.TempDir(), []byte("train,price\nSintra,4.60\n")
	for name, data := range map[string][]byte{"tickets.csv": tickets, "empty.txt": nil} {
		if err := os.WriteFile(filepath.Join(folder, name), data, 0o600); err != nil {
			k.t.Fatal(err)
		}
	}
	k.startChat()
	k.openLisbon()
	k.p.press("Read")
	k.p.see("#note-reading td") // which moves the files down
	k.p.drop(filepath.Join(folder, "empty.txt"), filepath.Join(folder, "tickets.csv"))
	k.p.see(".toast.failure", "empty.txt: The file is empty.")
	downloads := k.downloads()
	k.p.pressIn("tickets.csv", "Save")
	browsertest.Eventually(k.t, "the file to be saved", func() bool {
		saved, _ := os.ReadFile(filepath.Join(downloads, "tickets.csv"))
		return bytes.Equal(saved, tickets)
	})
	k.p.checkLooks("note-read")

	k.p.press("More")
	k.p.press("Add to chat")
	k.p.see("#tray", "Lisbon")
	before := k.rounds()
	k.p.ask("What will it cost?")
	k.wantTold(before, "Alfama")
	k.wantTold(before, "Sintra")
}

func (k *keeping) popOut() panel {
	k.t.Helper()
	k.p.press("More")
	k.p.press("Pop out")
	window := k.asPanel(k.Attach(panelURL + "?alone"))
	window.see("#note-reading td")
	window.press("Edit")
	return window
}

// typeInBoth types in the panel's editor and in the pop-out's at the same moment.
func (k *keeping) typeInBoth(text, textInPopOut string) {
	k.t.Helper()
	k.p.Eval(fmt.Sprintf(`for (const [view, text] of [[window, %q], [chrome.extension.getViews().find(v => v.location.search), %q]]) {
		const field = view.document.querySelector("#note-body");
		field.value = text;
		field.dispatchEvent(new view.Event("input", {bubbles: true}));
		if (view === window) document.dispatchEvent(new Event("visibilitychange")); // which saves at once
	}`, text, textInPopOut), nil)
}

func (k *keeping) editsInTwoWindows() {
	k.openLisbon()
	window := k.popOut()
	window.fill("#note-body", "From the pop-out")
	k.p.awaitText("From the pop-out")

	k.typeInBoth("Mine", "Theirs")
	window.see(".card", "changed elsewhere")
	window.awaitText("Theirs")
	k.p.awaitText("Mine")
	window.checkLooks("note-conflict")
	window.press("Keep mine")
	k.p.awaitText("Theirs")
	window.gone(".card")

	k.typeInBoth("First", "Second")
	window.press("Use theirs")
	window.awaitText("First")
	window.press("History")
	window.click("dialog .list-row:has(.warn) .row-words")
	window.see(".note-version", "Second")

	// The window closes before its text is due to be saved.
	window.Eval(`{
		const field = document.querySelector("#note-body");
		field.value = "Last words";
		field.dispatchEvent(new Event("input", {bubbles: true}));
		setTimeout(close, 50);
	}`, nil)
	k.p.awaitText("Last words")
}

func (k *keeping) typesWithNoHost() {
	k.stockUp()
	k.openLisbon()
	registration := filepath.Join(k.product.Profile, "NativeMessagingHosts", protocol.HostName+".json")
	if err := os.Rename(registration, registration+".away"); err != nil {
		k.t.Fatal(err)
	}
	_, _ = control.Call(k.t.Context(), k.home(), protocol.Upgraded, protocol.None{}) // the host may end before it answers
	browsertest.Eventually(k.t, "the host to end", func() bool { return control.Hosts(k.t.Context(), k.home()) == 0 })
	k.p.fill("#note-body", "Typed with no host")
	k.p.see("#note-standing", "Not saved yet")

	k.restart()
	k.p = k.panel("notes")
	k.p.see(".list-row", "Typed with no host")

	// Each released format of a draft is delivered, and a later one is left alone.
	k.p.Eval(`localStorage["note-draft:1"] = '{"version":1,"id":"gone","base":"b","editor":"e","text":{"title":"Old","body":"From the first format"}}';
		localStorage["note-draft:9"] = '{"version":9}'`, nil)
	k.restart()
	k.p = k.panel("notes")
	k.p.press("Save as a new note")
	k.p.see("#note-reading", "From the first format")
	k.p.await(`localStorage["note-draft:9"] && delete localStorage["note-draft:9"]`)
}

func (k *keeping) deletesANote() {
	const marker = "wombat4marker"
	k.p.goTo("notes")
	k.p.press("New note")
	k.p.fill("#note-title", "Doomed")
	k.p.fill("#note-body", marker)
	k.p.press("More")
	k.p.press("Delete")
	k.p.see("#note-standing", "Saved")
	k.p.click("#dialog-accept")
	k.p.see(".list-row", "Lisbon")
	k.p.gone(".list-row", "Doomed")
	k.awaitNoTraceOf(marker)

	// One that is deleted under an editor is stored nowhere, but can be kept.
	k.openLisbon()
	k.product.Run("tool", "delete_note", `{"note":"Lisbon"}`)
	k.p.see(".card", "deleted elsewhere")
	k.p.fill("#note-body", "Typed too late")
	k.p.press("Back")
	k.p.see(".card", "deleted before your last changes")
	k.p.await(`!Object.keys(localStorage).some(key => key.startsWith("note-draft:"))`)
	k.p.press("Save as a new note")
	k.p.see("#note-reading", "Typed too late")
	k.p.gone(".card", "deleted")
}
