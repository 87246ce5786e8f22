package chat

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"go.uber.org/goleak"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/internal/attachment"
	"github.com/voiceagent/voiceagent/internal/protocol"
	"github.com/voiceagent/voiceagent/internal/store"
	"github.com/voiceagent/voiceagent/internal/toolbox"
	"github.com/voiceagent/voiceagent/internal/untrusted"
	"github.com/voiceagent/voiceagent/tools"
	"github.com/voiceagent/voiceagent/voice"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// A rig is a written session on a chat, with the test as the model and the browser.
//
// The model answers "use TOOL ARGUMENTS" with that call, "hang" never, and anything else with "Okay.".
// The session takes "command" and "dictate" for a job that clicks, the second privately.
type rig struct {
	*Current
	t       *testing.T
	db      *store.Store
	session *voice.Session
	idle    chan struct{} // a reply has ended
	waiting chan struct{} // the model or a tool hangs

	mu        sync.Mutex
	requests  []engine.Request
	calls     []tools.Call
	summarize func() (string, error)
}

var shopPage = untrusted.Mark("Title: Shop\nAddress: https://shop.example/\n- button \"Buy the teapot\" [ref=e1]\n" + strings.Repeat("- link \"More\" [ref=e2]\n", 50))

func start(t *testing.T, config Config) *rig {
	t.Helper()
	if config.Store == nil {
		config.Store = store.InMemory()
		t.Cleanup(func() { must(t, config.Store.Close()) })
	}
	r := &rig{Current: New(config), t: t, db: config.Store, idle: make(chan struct{}, 100), waiting: make(chan struct{}, 100)}
	runner := r.Record(browser{r})
	thinking := false
	r.session = voice.NewSession(voice.Config{
		History: r.Current,
		Settings: voice.Settings{
			Loop: engine.Loop{Reasoner: r, Toolbox: toolbox.For(runner)}, Router: router{runner},
			Glance: r.Glance(func(context.Context) string { return shopPage }),
		},
		OnEvent: func(event voice.Event) {
			if e, ok := event.(voice.StateChanged); ok {
				if thinking && e.State == voice.Listening {
					r.idle <- struct{}{}
				}
				thinking = e.State == voice.Thinking
			}
		},
	})
	var wg sync.WaitGroup
	wg.Go(func() { must(t, r.session.Run(t.Context())) })
	t.Cleanup(func() {
		wg.Wait()
		r.Close()
	})
	return r
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Error(err)
	}
}

func (r *rig) Reason(ctx context.Context, req engine.Request, write func(string)) (engine.Reply, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	reply := engine.Reply{Message: engine.Message{Role: engine.RoleAssistant}, Model: "model", Cost: 0.01}
	if req.Instructions == summaryInstructions {
		var err error
		reply.Message.Text, err = r.summarize()
		return reply, err
	}
	r.requests = append(r.requests, req)
	switch words := strings.SplitN(req.Messages[len(req.Messages)-1].Text, " ", 3); {
	case words[0] == "use":
		reply.Message.Calls = []engine.Call{{ID: fmt.Sprint(len(r.requests)), Name: words[1], Arguments: words[2]}}
	case len(words) == 1 && words[0] == "hang":
		return reply, r.hang(ctx)
	default:
		reply.Message.Text = "Okay."
		write("Okay.")
	}
	return reply, nil
}

func (r *rig) hang(ctx context.Context) error {
	r.waiting <- struct{}{}
	<-ctx.Done()
	return ctx.Err()
}

type browser struct{ *rig }

func (browser) Begin(context.Context, string) {}

func (b browser) Run(ctx context.Context, call tools.Call) (result tools.Result, err error) {
	b.mu.Lock()
	b.calls = append(b.calls, call)
	b.mu.Unlock()
	action := tools.Action{Tool: call.Name, Site: "shop.example", Outcome: tools.Done}
	switch call.Name {
	case "snapshot":
		result.Text, action.ReadOnly = shopPage, true
	case "read_page":
		result.Text, action.ReadOnly = untrusted.Mark("Title: Shop\n\nYour basket has a strainer."), true
	case "screenshot":
		result.Images, action.ReadOnly = []tools.Image{{MediaType: "image/jpeg", Data: []byte("JPEG")}}, true
	case "type":
		action.Outcome, err = tools.Interrupted, b.hang(ctx)
	default:
		result.Text, action.Control, action.Approval = "Clicked.", "Buy", tools.Approved
	}
	result.Address, result.Actions = "https://shop.example/basket", []tools.Action{action}
	return result, err
}

type router struct{ Runner }

func (router) Attention() voice.Attention { return voice.Attention{} }

func (r router) Route(u voice.Utterance) voice.Route {
	if u.Text != "command" && u.Text != "dictate" {
		return voice.Route{}
	}
	return voice.Route{Private: u.Text == "dictate", Job: func(ctx context.Context, out voice.Output) error {
		_, err := r.Run(ctx, tools.Call{Name: "click", ByUser: true})
		out.Note("Done.")
		return err
	}}
}

// say holds turns, and waits for all that follows from each.
func (r *rig) say(turns ...string) {
	r.t.Helper()
	for _, text := range turns {
		must(r.t, r.session.Send(text))
		<-r.idle
		r.workers.Wait()
		r.stored()
	}
}

func (r *rig) attach(name, text string) File {
	r.t.Helper()
	f, err := r.Attach(Attachment{Kind: "file", Name: name, Content: attachment.Content{Text: text}})
	must(r.t, err)
	return f
}

func (r *rig) resend(index int, edited string) {
	r.t.Helper()
	words, err := r.Rewind(r.t.Context(), r.turns()[index].ID, edited)
	must(r.t, err)
	r.say(words)
}

// reopen reads the chat from the store again.
func (r *rig) reopen() {
	r.t.Helper()
	must(r.t, r.Open(r.t.Context(), r.ID()))
}

func (r *rig) turns() []protocol.ChatTurn {
	r.stored()
	return r.Latest(maxPage).Turns
}

func (r *rig) asked() []engine.Message {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.requests[len(r.requests)-1].Messages
}

func (r *rig) ran() []tools.Call {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.calls)
}

// expectAsked checks the words of the model's last request.
func (r *rig) expectAsked(want ...string) {
	r.t.Helper()
	var got []string
	for _, m := range r.asked() {
		got = append(got, m.Text)
	}
	if !slices.Equal(got, want) {
		r.t.Errorf("the model was sent\n%q, want\n%q", got, want)
	}
}

func (r *rig) stored() *store.Store {
	r.writer.flush(r.t.Context())
	return r.Store()
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from %q", part, head(text, 600))
		}
	}
}
