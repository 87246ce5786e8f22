package ollama

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/internal/answer"
	"github.com/voiceagent/voiceagent/internal/remote"
)

// bytesPerToken is a little under what prose and page snapshots come to. It
// only guides the first cut; the server has the last word.
const bytesPerToken = 3

// Reason implements [engine.Reasoner].
func (r *Reasoner) Reason(ctx context.Context, req engine.Request, write func(string)) (engine.Reply, error) {
	m, err := r.choose(ctx)
	if err != nil {
		return engine.Reply{}, err
	}
	if !m.can("tools") {
		req.Tools = nil
	}
	req.Messages = answer.KeepImages(req.Messages, m.can("vision"))
	resp, err := r.open(ctx, m, req)
	if err != nil {
		return engine.Reply{}, err
	}
	defer resp.Close()

	builder := answer.NewBuilder(req.Messages, write)
	ending, err := r.read(resp, builder)
	if err != nil {
		return engine.Reply{}, err
	}
	message, ok := builder.Finish()
	switch {
	case ok:
		return engine.Reply{Message: message}, nil
	case ending == "length":
		return engine.Reply{}, remote.Errorf(engine.EmptyReply, "Ollama's %s ran out of room before it answered. Turn on “Answer immediately”, or start a new conversation.", m.name)
	default:
		return engine.Reply{}, remote.Errorf(engine.EmptyReply, "Ollama's %s sent an empty reply. Try again, or choose another model.", m.name)
	}
}

// open sends as much of the conversation as fits, leaving room for the reply.
func (r *Reasoner) open(ctx context.Context, m *model, req engine.Request) (*remote.Response, error) {
	cut := fit(req, (m.context-m.context/8)*bytesPerToken)
	for {
		resp, err := r.post(ctx, m, r.encode(m, cut.Request))
		if rejection := remote.Rejected(err); rejection == nil || !rejection.TooLong() {
			if err == nil {
				r.reportCuts(m, cut)
			}
			return resp, err
		}
		sent := size(cut.Request)
		if cut = fit(req, sent*2/3); size(cut.Request) >= sent {
			return nil, &engine.Error{
				Kind:    engine.Refused,
				Message: fmt.Sprintf("Ollama's %s has a context of %d tokens, and this turn alone does not fit. Ask something shorter, or use another provider for it.", m.name, m.context),
				Cause:   errors.Unwrap(err),
			}
		}
	}
}

func (r *Reasoner) reportCuts(m *model, cut fitted) {
	if cut.dropped {
		r.notice(fmt.Sprintf("The conversation has outgrown the context of %s, so the model no longer sees its start.", m.name))
	}
	if cut.shortened {
		r.notice(fmt.Sprintf("A page or other result is too long for the context of %s, so the model sees only its start.", m.name))
	}
}

// read passes a stream of JSON lines to builder, and returns why the model stopped.
func (r *Reasoner) read(resp *remote.Response, builder *answer.Builder) (string, error) {
	lines := bufio.NewScanner(resp)
	lines.Buffer(nil, maxReplySize)
	for lines.Scan() && resp.Err() == nil {
		var chunk struct {
			Message message
			Done    bool
			Reason  string `json:"done_reason"`
		}
		if err := r.server.Unmarshal(lines.Bytes(), &chunk); err != nil {
			return "", err
		}
		for _, call := range chunk.Message.Calls {
			arguments := string(call.Function.Arguments)
			if arguments == "null" {
				arguments = ""
			}
			builder.AddCall(call.ID, call.Function.Name, arguments)
		}
		builder.Write(chunk.Message.Content)
		if chunk.Done {
			resp.Drain()
			return chunk.Reason, nil
		}
	}
	if err := resp.Err(); err != nil {
		return "", err
	}
	return "", r.server.Broken(errors.Join(io.ErrUnexpectedEOF, lines.Err()))
}
