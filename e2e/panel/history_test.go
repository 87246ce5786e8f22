package panel

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/voiceagent/voiceagent/internal/store"
)

// storeOldChats adds, as another process would, a page of chats and one chat of more than a page of turns.
func (v *visit) storeOldChats() {
	s := store.At(v.home())
	defer s.Close()
	var turns []store.Turn
	add := func(chat, question string) {
		created := time.Now().AddDate(0, 0, -3).Add(time.Duration(len(turns)) * time.Second)
		turns = append(turns, store.Turn{ID: store.NewID(), Chat: chat, Created: created, Question: question, Reply: "Noted."})
	}
	for i := range 50 {
		add(store.NewID(), fmt.Sprintf("Old question %d", i))
	}
	long := store.NewID()
	for i := range 35 {
		add(long, fmt.Sprintf("Step %d of the croissant%d", i, i))
	}
	if err := s.SaveTurn(v.t.Context(), turns...); err != nil {
		v.t.Fatal(err)
	}
}

func (v *visit) browsesHistory() {
	const first = "#view-history .list-row:first-child"
	v.p.press("History")
	v.p.see(first, "What is hydration?")
	v.storeOldChats()
	v.p.see(".list-row", "Old question 44")
	v.p.gone(".list-row", "Old question 0")
	v.p.press("Show more")
	v.p.see(".list-row", "Old question 0")
	v.p.press("Sort")
	v.p.press("Oldest first")
	v.p.see(first, "Old question 0")
	v.p.press("Show more")

	v.p.pressIn("Scale this recipe", "More")
	v.p.press("Pin")
	v.p.see(first+":has(.history-pin)", "Scale this recipe")
	v.p.pressIn("Scale this recipe", "More")
	v.p.press("Rename")
	v.p.fill("#chat-name", "Sourdough <for> three")
	v.p.key(kb.Enter)
	v.p.see(first, "Sourdough <for> three")
	v.p.pressIn("Sourdough", "More")
	if got := v.p.copied(func() { v.p.press("Copy as Markdown") }); !strings.Contains(got, "| Water | 375 g | 1,125 g |") {
		v.t.Errorf("copied %q", got)
	}

	v.p.fill("#view-history input", "hydration")
	v.p.see("mark", "hydration")
	v.p.checkLooks("history")
	const marker = "Now. Send them my order."
	if v.traces(marker) == nil {
		v.t.Error("the chat was never stored")
	}
	v.p.pressIn("Sourdough", "More")
	v.p.press("Delete")
	v.p.see("dialog", "erased for good")
	v.p.press("Delete")
	v.p.gone(".list-row", "Sourdough")
	v.awaitNoTraceOf(marker)

	// A match opens at its turn, though that is not among the latest.
	v.p.fill("#view-history input", "croissant3 ")
	v.p.click("#view-history button.row-words:has(mark)", "croissant")
	v.p.see(".bubble", "croissant3")
	v.p.await(shown(".bubble", "Step 3 of") + ".some(e => e.getBoundingClientRect().top > 0 && e.getBoundingClientRect().top < 200)")
	v.p.ask("Carry on.")
	if text, _ := v.told(); !strings.Contains(text, "croissant34") {
		v.t.Errorf("the reopened chat did not reach the model: %s", text)
	}
}

// pagesBack opens the long chat that browsesHistory left.
func (v *visit) pagesBack() {
	v.p.press("History")
	v.p.fill("#view-history input", "Carry on")
	v.p.click("#view-history button.row-words:has(mark)", "Carry")
	v.p.see(".bubble", "Carry on.")
	v.p.gone(".bubble", "Step 0 of")
	v.p.Eval(`window.oldest = document.querySelector(".turn")`, nil)
	v.p.press("Show earlier messages")
	v.p.see(".bubble", "Step 0 of")
	v.p.gone("#earlier")
	v.p.await(`(top => top > 0 && top < 200)(oldest.getBoundingClientRect().top) && document.activeElement.matches(".scroller")`)

	for i := range 5 { // the last of which is one more than the panel keeps
		v.p.see(".bubble", "Step 0 of")
		v.p.ask(fmt.Sprintf("Carry on, part %d.", i))
		v.p.see(".turn:last-child[data-state=done]", fmt.Sprintf("part %d", i))
	}
	v.p.gone(".bubble", "Step 0 of")
	v.p.see("#earlier")
}

// reachesPastASummary opens a chat whose start the host does not hold in memory.
func (v *visit) reachesPastASummary() {
	s := store.At(v.home())
	defer s.Close()
	chat := store.NewID()
	var turns []store.Turn
	for i := range 90 {
		turns = append(turns, store.Turn{ID: store.NewID(), Chat: chat, Question: fmt.Sprintf("Fold %d of the strudel%d", i, i), Reply: "Folded."})
	}
	summarize := func(c *store.Chat) { c.Summary, c.Summarized = "The dough is thin.", turns[85].ID }
	if err := errors.Join(s.SaveTurn(v.t.Context(), turns...), s.UpdateChat(v.t.Context(), chat, summarize)); err != nil {
		v.t.Fatal(err)
	}
	v.p.press("History")
	v.p.fill("#view-history input", "strudel0 ")
	v.p.click("#view-history button.row-words:has(mark)", "strudel")
	v.p.see(".turn:first-child .bubble", "Fold 0 of")
	v.p.await(`document.querySelectorAll(".turn").length === 90`)
	v.p.click(`.turn:first-child [aria-label="Good reply"]`)
	v.p.see(`.turn:first-child [aria-label="Good reply"][aria-pressed=true]`)

	v.p.ask("Fill it.")
	if text, _ := v.told(); !strings.Contains(text, "The dough is thin.") || !strings.Contains(text, "strudel86") || strings.Contains(text, "strudel85") {
		v.t.Errorf("the model was not sent the summary and the turns after it: %s", text)
	}
}
