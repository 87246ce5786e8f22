package enginetest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/voiceagent/voiceagent/engine"
)

// What [TestReasoner] asks last in every request, and a word that the answer must hold.
const (
	Question = "What is the capital of France?"
	Answer   = "Paris"
)

// TestReasoner checks stage against the contract of [engine.Reasoner]. The
// model must answer [Question] with [Answer]. Offered a tool, it may call that instead.
func TestReasoner(t *testing.T, stage engine.Reasoner) {
	ask := func(ctx context.Context, req engine.Request) error {
		reply, err := reason(ctx, stage, req)
		if err == nil && len(reply.Calls) == 0 && !holdsWords(reply.Text, Answer) {
			return fmt.Errorf("answered %q, want it to hold %q", reply.Text, Answer)
		}
		return err
	}

	for name, build := range map[string]func() engine.Request{
		"Answer":        plainRequest,
		"ForeignOpaque": foreignOpaqueRequest,
		"IdlePage":      idlePageRequest,
		"Tools":         toolRequest,
	} {
		t.Run(name, func(t *testing.T) {
			req := build()
			if err := ask(t.Context(), req); err != nil {
				t.Error(err)
			}
			if !reflect.DeepEqual(req, build()) {
				t.Error("the request was modified")
			}
		})
	}

	t.Run("OwnReplyAsHistory", func(t *testing.T) {
		req := toolRequest()
		reply, err := reason(t.Context(), stage, req)
		if err != nil {
			t.Fatal(err)
		}
		req.Messages = append(req.Messages, reply)
		for _, call := range reply.Calls {
			req.Messages = append(req.Messages, engine.Message{Role: engine.RoleTool, CallID: call.ID, Text: Answer})
		}
		req.Messages = append(req.Messages, user(Question))
		if err := ask(t.Context(), req); err != nil {
			t.Error(err)
		}
	})

	t.Run("CancelledWhileWriting", func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		writes := 0
		_, err := stage.Reason(ctx, plainRequest(), func(string) { writes++; cancel() })
		if finished := err == nil && writes == 1; !finished && !errors.Is(err, context.Canceled) {
			t.Errorf("got %v after %d writes, want the context's error", err, writes)
		}
	})

	testShared(t, stage, func(ctx context.Context) error { return ask(ctx, plainRequest()) })
}

// reason makes one call and checks what holds for every reply.
func reason(ctx context.Context, stage engine.Reasoner, req engine.Request) (engine.Message, error) {
	var written strings.Builder
	caller, strayed := goroutine(), false
	reply, err := stage.Reason(ctx, req, func(text string) {
		strayed = strayed || goroutine() != caller
		written.WriteString(text)
	})
	m := reply.Message
	switch {
	case err != nil:
		return m, err
	case strayed:
		return m, errors.New("write was called on another goroutine")
	case m.Role != engine.RoleAssistant:
		return m, fmt.Errorf("the reply's role is %q", m.Role)
	case m.Text != written.String():
		return m, fmt.Errorf("wrote %q but returned %q", written.String(), m.Text)
	case strings.Contains(m.Text, "<think>"):
		return m, fmt.Errorf("reasoning was written: %q", m.Text)
	case m.Text == "" && len(m.Calls) == 0:
		return m, errors.New("an empty reply was not an error")
	case len(m.Opaque) > 0 && !json.Valid(m.Opaque):
		return m, fmt.Errorf("the opaque part is not JSON: %s", m.Opaque)
	case reply.Cost < 0:
		return m, fmt.Errorf("the cost is %v", reply.Cost)
	}
	for i, call := range m.Calls {
		repeated := slices.ContainsFunc(m.Calls[:i], func(c engine.Call) bool { return c.ID == call.ID })
		if call.ID == "" || repeated || call.Arguments == "" {
			return m, fmt.Errorf("call %+v lacks arguments or an ID of its own", call)
		}
	}
	return m, nil
}

func user(text string) engine.Message { return engine.Message{Role: engine.RoleUser, Text: text} }

func plainRequest() engine.Request {
	return engine.Request{
		Instructions: "You are a helpful assistant. Answer in one short sentence.",
		Messages:     []engine.Message{user(Question)},
	}
}

func foreignOpaqueRequest() engine.Request {
	req := plainRequest()
	req.Messages = []engine.Message{
		user("What is the capital of Italy?"),
		{Role: engine.RoleAssistant, Text: "The capital of Italy is Rome.", Opaque: json.RawMessage(`["from another provider"]`)},
		user(Question),
	}
	return req
}

// idlePageRequest has a page that the question is not about.
func idlePageRequest() engine.Request {
	req := plainRequest()
	req.Messages[0].Page = "Title: Bees\nBees make honey."
	return req
}

func toolRequest() engine.Request {
	req := plainRequest()
	req.Tools = []engine.Tool{{
		Name:        "look_up",
		Description: "Looks up a fact.",
		Parameters:  json.RawMessage(`{"type":"object","properties":{"query":{"type":"string"}}}`),
	}}
	return req
}
