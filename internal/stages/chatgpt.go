package stages

import (
	"slices"

	"github.com/voiceagent/voiceagent/engine/chatgpt"
	"github.com/voiceagent/voiceagent/internal/assets"
	"github.com/voiceagent/voiceagent/internal/chatgptauth"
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
	if p.Choice(config.Reason).Provider == ChatGPT {
		return p.accountNeeds()
	}
	return slices.Concat(p.accountNeeds(), p.Needs(config.Reason))
}

// ThroughChatGPT returns the plan with ChatGPT as its reasoning stage, as far as the privacy settings allow.
func (p Plan) ThroughChatGPT() Plan {
	if p.Choice(config.Reason).Provider == ChatGPT {
		return p
	}
	// None of these can fail: the values are known, and the rest has made a plan before.
	s, _ := p.Settings.With("reason.provider", ChatGPT)
	s, _ = s.With("reason.model", "")
	p, _ = newPlan(p.Home, s, p.saved)
	return p
}

// WithoutCalls returns the plan as the terminal uses it, with the chain for everything.
func (p Plan) WithoutCalls() Plan {
	p.Settings, _ = p.Settings.With("chatgpt.live", "false") // a switch takes that
	return p
}

// IsSignIn reports whether a need is that for a ChatGPT account.
func IsSignIn(need assets.Need) bool { return need.Title == signInTitle }

func (p Plan) accountNeeds() []assets.Need {
	switch {
	case p.Settings.Bool("privacy.no_retention"):
		return []assets.Need{{Title: "A provider that stores no data", Advice: chatgptauth.ErrRetains.Error()}}
	case p.Login.Problem == nil:
		return nil
	case p.Login.Stored:
		return []assets.Need{{Title: signInTitle, Advice: p.Login.Problem.Error()}}
	default:
		return []assets.Need{{Title: signInTitle, Advice: "Sign in on the options page, or run:", Command: "voiceagent login chatgpt"}}
	}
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
