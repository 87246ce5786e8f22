package openrouter_test

import (
	"bytes"
	"image"
	"image/jpeg"
	"strings"
	"testing"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/internal/double"
)

func TestPicturesGoByTheCatalog(t *testing.T) {
	var picture bytes.Buffer
	if err := jpeg.Encode(&picture, image.NewGray(image.Rect(0, 0, 8, 8)), nil); err != nil {
		t.Fatal(err)
	}
	req := question()
	req.Messages = append(req.Messages,
		engine.Message{Role: engine.RoleAssistant, Calls: []engine.Call{{ID: "a", Name: "screenshot"}, {ID: "b", Name: "snapshot"}}},
		engine.Message{Role: engine.RoleTool, CallID: "a", Text: "Taken.", Images: []engine.Image{{MediaType: "image/jpeg", Data: picture.Bytes()}}},
		engine.Message{Role: engine.RoleTool, CallID: "b", Text: "Read."})

	r := newRig(t, double.Config{}).loaded(t)
	ask(t, r.Reasoner("anthropic/claude-haiku-4.5", true), req)
	ask(t, r.Reasoner("example/plain:free", true), req)
	sent := r.server.Requests(double.Chat)
	if len(sent) != 2 {
		t.Fatalf("sent %d requests, want one for each model", len(sent))
	}
	if last := sent[0].Conversation.Last(); last.Role != "user" || len(last.Images) != 1 || !bytes.Equal(last.Images[0].Data, picture.Bytes()) {
		t.Errorf("the model that sees was last sent %+v", last)
	}
	if told := asJSON(sent[1].Fields); !strings.Contains(told, "cannot see") || strings.Contains(told, "image_url") {
		t.Errorf("the model that cannot see was sent %s", told)
	}
}
