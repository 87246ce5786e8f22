package stages

import (
	"slices"

	"github.com/voiceagent/voiceagent/engine/chatgpt"
	"github.com/voiceagent/voiceagent/internal/assets"
	"github.com/voiceagent/voiceagent/internal/config"
)

const signInTitle = "A sign-in to ChatGPT"

// Live reports whether a browser's spoken session is a GPT-Live call. Typed
// sessions and the terminal use the chain even so.
func (p Plan) Live() bool { return p.Engine == ChatGPT && p.Settings.Bool("chatgpt.live") }

// UsesChatGPT reports whether anything goes through the ChatGPT account.
func (p Plan) UsesChatGPT() bool { return p.Live() || p.Choice(config.Reason).Provider == ChatGPT }

// ReadyToCall is [Plan.Ready] for a GPT-Live call, whose delegations go to the reasoning stage.
func (p Plan) ReadyToCall() error { return lacking(p.callNeeds()) }

func (p Plan) callNeeds() []assets.Need {
	return slices.Concat(p.signInNeeds(), slices.DeleteFunc(p.Needs(config.Reason), IsSignIn))
}

// IsSignIn reports whether a need is that for a ChatGPT account.
func IsSignIn(need assets.Need) bool { return need.Title == signInTitle }

func (p Plan) signInNeeds() []assets.Need {
	if p.login.Problem == nil {
		return nil
	}
	if p.login.Stored {
		return []assets.Need{{Title: signInTitle, Advice: p.login.Problem.Error()}}
	}
	return []assets.Need{{Title: signInTitle, Advice: "Sign in on the options page, or run:", Command: "voiceagent login chatgpt"}}
}

func (p Plan) fallbackModel() string {
	if model := p.Settings.Text("chatgpt.fallback_model"); model != "none" {
		return model
	}
	return ""
}

func (p Plan) effort() string {
	switch effort := p.Settings.Text("chatgpt.effort"); {
	case effort != "":
		return effort
	case p.Settings.Bool("reason.immediate"):
		return "low"
	default:
		return "high"
	}
}

func (c Choice) openChatGPT(notice func(string)) (*Stage, error) {
	client := c.account.Open()
	reasoner, err := chatgpt.New(chatgpt.Config{
		URL: c.URL, HTTPClient: client.HTTP, Model: c.Model, Fallback: c.fallback, Effort: c.effort, Notice: notice,
	})
	if err != nil {
		client.Close()
		return nil, err
	}
	return newStage(c, reasoner, client.Close), nil
}
