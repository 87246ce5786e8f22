//go:build linux

package durable

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/voiceagent/voiceagent/internal/config"
	"github.com/voiceagent/voiceagent/internal/double"
	"github.com/voiceagent/voiceagent/internal/producttest"
	"github.com/voiceagent/voiceagent/internal/protocol"
	"github.com/voiceagent/voiceagent/internal/store"
	"github.com/voiceagent/voiceagent/internal/tools/web"
)

// The samples hold these words, so none can change.
const (
	sampleQuestion = "Which tea is cheapest?"
	sampleReply    = "The **green** one, 绿茶."
	sampleFile     = "green,2\nblack,3\n"
	sampleQuiz     = `{"title":"Brewing","questions":[{"question":"How hot is the water?","wrong":["Boiling","Cold","Tepid"],"answer":"Eighty degrees"},` +
		`{"question":"Powdered tea is ___.","answer":"matcha","also":["maccha"],"explanation":"It is ground."}]}`
)

func sampleModel(c double.Conversation) double.Reply {
	reply := double.Say(sampleReply)
	switch {
	case strings.Contains(c.Messages[0].Text, `"questions"`):
		reply = double.Say(sampleQuiz)
	case strings.HasSuffix(c.Last().Text, sampleQuestion):
		reply = double.Use("add_task", `{"title":"Buy tea","description":"Two tins","due":"2090-03-05 09:00"}`)
	}
	reply.Cost = 0.002
	return reply
}

// A stocked product has every kind of record.
type stocked struct{ *producttest.Product }

// stock is what a new kind of record is added to, and [wantStock] where it is looked for.
func stock(t *testing.T) stocked {
	p := producttest.New(t).WithOpenRouter(double.New(t, double.Config{Chat: sampleModel}))
	write(t, filepath.Join(p.Home, "workspace", "lists", "tea.csv"), []byte(sampleFile))
	h := startHost(t, p)
	defer h.quit()
	protocol.EnvironmentGet.Handle(h.conn, func(context.Context, none) (web.Environment, error) { return web.Environment{TimeZone: "UTC"}, nil })
	protocol.StatusChanged.Handle(h.conn, func(status protocol.Status) {
		if asked := status.Approval; asked != nil {
			go func() { _, _ = try(h, protocol.ApprovalAnswer, protocol.Answer{ID: asked.ID, Approved: true}) }() // it may be asked twice
		}
	})
	do(h, protocol.SettingsSet, protocol.Setting{Key: "theme", Value: "dark"})

	h.say("This one is deleted.")
	do(h, protocol.HistoryDelete, protocol.HistoryIDs{IDs: []string{do(h, protocol.ChatGet, protocol.ChatRange{}).Chat.ID}})
	do(h, protocol.ChatNew, protocol.NewChat{})
	do(h, protocol.ChatTune, protocol.Tuning{Model: "anthropic/claude-haiku-4.5"})
	do(h, protocol.ChatAttach, protocol.Attach{Kind: "file", Name: "prices.csv", Data: []byte(sampleFile)})
	do(h, protocol.ChatRate, protocol.Rating{Turn: h.say(sampleQuestion).ID, Rating: 1})
	chat := do(h, protocol.ChatGet, protocol.ChatRange{}).Chat.ID
	do(h, protocol.HistoryRename, protocol.HistoryNaming{ID: chat, Title: "Thé prices"})
	do(h, protocol.HistoryPin, protocol.HistoryPinning{ID: chat, Pinned: true})
	do(h, protocol.PointingUse, protocol.Clipping{Use: "quick", Text: "Matcha", From: protocol.Provenance{Addresses: []string{"https://tea.example/"}}})
	do(h, protocol.QuickAsk, protocol.Typed{Text: "What is matcha?"})

	do(h, protocol.InstructionsSave, protocol.InstructionsEdit{Text: "Use metric units."})
	do(h, protocol.MemorySave, protocol.MemoryEdit{Text: "I take no sugar."})
	do(h, protocol.SkillSave, protocol.SkillEdit{Skill: protocol.Skill{Name: "order-tea", Description: "Orders a tin", Steps: "Open the shop."}})

	note := do(h, protocol.NoteCreate, protocol.NoteText{Title: "Sencha", Body: "A first draft."})
	do(h, protocol.NoteSave, protocol.NoteDraft{
		ID: note.ID, Base: do(h, protocol.NoteGet, note).Note.Revision, Editor: "second",
		Text: protocol.NoteText{Title: "Sencha", Body: strings.Repeat("Steep the leaves for a minute in water at eighty degrees. ", 5)},
	})
	do(h, protocol.NoteStar, protocol.NoteFavourite{ID: note.ID, Favourite: true})
	do(h, protocol.NoteAttach, protocol.NoteUpload{Note: note.ID, Name: "label.txt", Data: []byte("From Shizuoka")})
	do(h, protocol.QuizCreate, protocol.QuizOrder{Source: "note", Name: note.ID, Focus: "water", Count: 2})
	quiz := only(t, do(h, protocol.QuizList, none{}).Quizzes)
	do(h, protocol.QuizAnswer, protocol.QuizAttempt{Question: do(h, protocol.QuizReview, protocol.QuizRef{ID: quiz.ID}).Cards[1].ID, Answer: "maccha"})

	do(h, protocol.NoteSave, protocol.NoteDraft{ID: note.ID, Base: "stale", Editor: "third", Text: protocol.NoteText{Title: "Sencha", Body: "It lost a conflict."}})
	p.Run("tool", "edit_note", `{"note":"Sencha","text":"Pour it all out."}`)
	task := do(h, protocol.TasksSave, protocol.TodoChange{Title: new("Descale the kettle"), Due: "2090-03-06 09:00", Reminder: "30 minutes before"})
	do(h, protocol.TasksSave, protocol.TodoChange{ID: task.ID, Completed: new(true)})
	h.quit()
	stockLongChat(t, p.Home)
	return stocked{p}
}

// stockLongChat writes what would take a microphone, a browser and an hour's talk.
func stockLongChat(t *testing.T, home string) {
	ctx, s := t.Context(), store.At(config.Home(home))
	defer s.Close()
	chat, summarized := store.NewID(), store.NewID()
	check(t, errors.Join(
		s.SaveTurn(ctx,
			store.Turn{ID: summarized, Chat: chat, Question: "Find a kettle.", Reply: "There are three."},
			store.Turn{Chat: chat, Question: "Compare them.", Spoken: true, Reply: "The first is", Heard: 3, Failure: "The model stalled."}),
		s.UpdateChat(ctx, chat, func(c *store.Chat) {
			c.Effort, c.Summary, c.Summarized = "none", "They want a copper kettle.", summarized
		}),
		s.AddAction(ctx, store.Action{Chat: chat, Tool: "click", Site: "kettles.example", Outcome: "refused", Approval: "denied"}),
		s.Record(ctx, []store.Request{{ID: store.NewID(), Chat: chat, Created: time.Now(), Purpose: "summary", CachedTokens: 77, Failure: "It stalled."}}, nil),
	))
}

// wantStock reads a product's records as its views and its model do.
func wantStock(t *testing.T, p *producttest.Product) {
	server := double.New(t, double.Config{})
	p.Env = append(p.Env, "OPENROUTER_BASE_URL="+server.URL(), "OPENROUTER_API_KEY="+double.Key)
	h := startHost(t, p)
	defer h.quit()

	chats := do(h, protocol.HistoryList, protocol.HistoryQuery{Search: "the cheap 绿茶", Kind: "chat"}).Chats
	says(t, "the chat", only(t, chats), "Title:Thé prices", "Pinned:true", "Turns:1", "Cost:0.004")
	says(t, "the quick question", do(h, protocol.QuickList, protocol.QuickSearch{}), "What is matcha?", "绿茶")
	says(t, "the action log", do(h, protocol.HistoryActions, protocol.HistoryActionQuery{Chat: chats[0].ID}), "Tool:add_task", "Outcome:done")
	requests := do(h, protocol.RequestsList, none{}).Requests
	last := slices.IndexFunc(requests, func(r protocol.LoggedRequest) bool { return r.Chat == chats[0].ID })
	says(t, "the request log", do(h, protocol.RequestsGet, protocol.HistoryID{ID: requests[last].ID}), sampleQuestion, sampleReply, "Cost:0.002")

	do(h, protocol.ChatOpen, protocol.ChatRef{ID: chats[0].ID})
	page := do(h, protocol.ChatGet, protocol.ChatRange{})
	says(t, "the open chat", page.Chat, "Model:anthropic/claude-haiku-4.5")
	turn := only(t, page.Turns)
	says(t, "the turn", turn, sampleQuestion, sampleReply, "Rating:1", "Name:prices.csv", "{Tool:add_task Site: State:done")
	says(t, "its file", string(do(h, protocol.ChatFileGet, protocol.ChatRef{ID: only(t, turn.Attached).ID}).Data), sampleFile)
	h.say("And then?")
	says(t, "what the model is told", only(t, server.Requests(double.Chat)).Conversation.Messages,
		"black", sampleQuestion, "Two tins", "Role:tool", sampleReply, "Use metric units.", "I take no sugar.")

	long := only(t, do(h, protocol.HistoryList, protocol.HistoryQuery{Search: "kettle", Kind: "chat"}).Chats)
	says(t, "a refusal", do(h, protocol.HistoryActions, protocol.HistoryActionQuery{Chat: long.ID}), "Site:kettles.example", "Approval:denied")
	says(t, "a failed request", requests, "CachedTokens:77", "It stalled.")
	do(h, protocol.ChatOpen, protocol.ChatRef{ID: long.ID})
	says(t, "the long chat", do(h, protocol.ChatGet, protocol.ChatRange{}), "Effort:none", "Find a kettle.", "Spoken:true", "The model stalled.")
	h.say("Try again.")
	says(t, "its summary", server.Requests(double.Chat)[1].Conversation.Messages, "They want a copper kettle.")

	says(t, "the skill", do(h, protocol.SkillsList, none{}), "order-tea", "Orders a tin", "Open the shop.")
	says(t, "the task", do(h, protocol.TasksList, protocol.TodoQuery{Status: "pending"}), "Buy tea", "Two tins", "Due:379")
	if done := only(t, do(h, protocol.TasksList, protocol.TodoQuery{Status: "completed"}).Tasks); done.Lead != 30 || done.Completed == 0 {
		t.Errorf("the finished task is %+v", done)
	}

	ref := protocol.NoteRef{ID: only(t, do(h, protocol.NotesList, protocol.NoteQuery{Words: "shizuoka"}).Notes).ID}
	note := do(h, protocol.NoteGet, ref).Note
	says(t, "the note", *note, "Sencha", "Steep the leaves", "Favourite:true", "label.txt")
	says(t, "its file", string(do(h, protocol.NoteFileGet, protocol.NotePart{Note: ref.ID, ID: only(t, note.Files).ID}).Data), "From Shizuoka")
	versions := do(h, protocol.NoteHistory, ref).Versions
	says(t, "its versions", versions, "ByAgent:true", "SetAside:true")
	says(t, "its first version", do(h, protocol.NoteVersionGet, protocol.NotePart{Note: ref.ID, ID: versions[len(versions)-1].ID}), "A first draft.")

	quiz := only(t, do(h, protocol.QuizList, none{}).Quizzes)
	says(t, "the quiz", do(h, protocol.QuizReview, protocol.QuizRef{ID: quiz.ID}).Cards, "How hot is the water?", "Eighty degrees", "It is ground.")
	says(t, "its focus", quiz, "Focus:water")
	says(t, "its progress", query(t, p.Home, `SELECT also FROM quiz_questions WHERE box > 0 AND answered > 0`), "maccha")
	h.quit()
	checkIntegrity(t, p.Home)
}

func only[T any](t *testing.T, list []T) T {
	t.Helper()
	if len(list) != 1 {
		t.Fatalf("want one, got %+v", list)
	}
	return list[0]
}
