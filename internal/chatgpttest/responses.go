package chatgpttest

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/voiceagent/voiceagent/internal/double"
)

var efforts = []string{"", "none", "low", "medium", "high", "xhigh"}

// sealFor starts the encrypted reasoning that a model can read.
func sealFor(model string) string { return "gAAAA" + model + ":" }

func (s *Server) listModels(x *exchange) {
	if x.r.URL.Query().Get("client_version") == "" {
		x.violate("client_version is required")
		return
	}
	models := []obj{{"slug": "codex-auto-review", "display_name": "Review", "visibility": "hide"}}
	for _, model := range s.config.Models {
		models = append(models, obj{"slug": model, "display_name": strings.Replace(model, "gpt", "GPT", 1), "visibility": "list"})
	}
	sendJSON(x.w, http.StatusOK, obj{"models": models})
}

func (s *Server) respond(x *exchange) {
	if !x.wantJSON("model") {
		return
	}
	var body requestBody
	err := json.Unmarshal(x.body, &body)
	conversation, inputErr := body.conversation()
	switch err = errors.Join(err, x.checkBody(body), inputErr); {
	case errors.Is(err, errForeignReasoning):
		x.refuse(http.StatusBadRequest, "invalid_encrypted_content", errForeignReasoning.Error())
	case err != nil:
		x.violate("%v", err)
	case !slices.Contains(s.config.Models, body.Model):
		x.refuse(http.StatusNotFound, "", "Model not found "+body.Model)
	case !slices.Contains(efforts, body.Reasoning.Effort):
		sendJSON(x.w, http.StatusBadRequest, obj{"error": obj{
			"code": "unsupported_value", "param": "reasoning.effort",
			"message": fmt.Sprintf("Unsupported value: '%s' is not supported with the '%s' model.", body.Reasoning.Effort, body.Model),
		}})
	default:
		s.mu.Lock()
		x.record.Conversation = conversation
		s.mu.Unlock()
		reply := double.Say("Hello there.")
		if s.config.Chat != nil {
			reply = s.config.Chat(conversation)
		}
		x.stream(body, reply)
	}
}

func (x *exchange) stream(body requestBody, reply double.Reply) {
	x.w.Header().Set("Content-Type", "text/event-stream")
	x.send("response.created", obj{"response": obj{"status": "in_progress", "error": nil}})
	x.send("codex.rate_limits", obj{"delta": obj{"used_percent": 1}}) // clients must pass over what they do not know
	if reply.Reasoning != "" {
		item := obj{"type": "reasoning", "id": fmt.Sprint("rs_", x.nextSerial()), "summary": []obj{{"type": "summary_text", "text": reply.Reasoning}}}
		if slices.Contains(body.Include, "reasoning.encrypted_content") {
			item["encrypted_content"] = sealFor(body.Model) + rand.Text()
		}
		x.sendItem(item, "response.reasoning_summary_text.delta", reply.Reasoning)
	}
	if len(reply.Text) > 0 {
		item := obj{"type": "message", "role": "assistant", "phase": "final_answer", "content": []obj{{"type": "output_text", "text": strings.Join(reply.Text, "")}}}
		if len(reply.Calls) > 0 {
			item["phase"] = "commentary"
		}
		x.sendItem(item, "response.output_text.delta", reply.Text...)
	}
	for _, call := range reply.Calls {
		item := obj{"type": "function_call", "call_id": fmt.Sprint("call_", x.nextSerial()), "name": call.Name, "arguments": call.Arguments}
		x.sendItem(item, "response.function_call_arguments.delta", call.Arguments)
	}
	if reply.Finish != "" {
		x.send("response.incomplete", obj{"response": obj{"status": "incomplete", "output": []obj{}, "incomplete_details": obj{"reason": reply.Finish}}})
		return
	}
	x.send("response.completed", obj{"response": obj{"status": "completed", "output": []obj{}, "error": nil}})
}

func (x *exchange) sendItem(item obj, deltaType string, deltas ...string) {
	x.send("response.output_item.added", obj{"item": obj{"type": item["type"]}})
	for _, delta := range deltas {
		x.send(deltaType, obj{"delta": delta})
	}
	x.send("response.output_item.done", obj{"item": item})
}

// send writes one event, and ends the handler if the client has left.
func (x *exchange) send(kind string, event obj) {
	event["type"] = kind
	data, _ := json.Marshal(event)
	if _, err := fmt.Fprintf(x.w, "event: %s\ndata: %s\n\n", kind, data); err != nil || http.NewResponseController(x.w).Flush() != nil {
		panic(http.ErrAbortHandler)
	}
}
