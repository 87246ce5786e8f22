package stages

import (
	"context"

	"github.com/voiceagent/voiceagent/internal/chatgptauth"
	"github.com/voiceagent/voiceagent/internal/config"
)

// SignIn signs in to ChatGPT with a code, which it passes to show. The notice says what follows for the engine.
func (p Plan) SignIn(ctx context.Context, show func(chatgptauth.Code)) (notice string, err error) {
	if err := p.ChatGPT.SignIn(ctx, show); err != nil {
		return "", err
	}
	return adoptChatGPT(p.Home)
}

// PasteTokens is [Plan.SignIn] with another program's tokens.
func (p Plan) PasteTokens(ctx context.Context, text string) (notice string, err error) {
	if err := p.ChatGPT.Paste(ctx, text); err != nil {
		return "", err
	}
	return adoptChatGPT(p.Home)
}

// adoptChatGPT chooses the engine for a user who has signed in and has chosen nothing else.
func adoptChatGPT(home config.Home) (notice string, err error) {
	p, err := Load(home) // the settings may have changed while the code was awaited
	switch {
	case err != nil || p.UsesChatGPT():
		return "", err
	case p.Settings.Text("engine") != "" || p.Engine != localEngine || p.Settings.Text("reason.provider") != "":
		return "The engine is still " + p.Engine + ". To use your plan, run `voiceagent config set engine chatgpt`.", nil
	}
	if notice, err = Set(home, "engine", ChatGPT); notice != "" {
		notice = " " + notice
	}
	return "The engine is now chatgpt." + notice, err
}

// SignOut forgets the ChatGPT account, with or without a network, and says what became of it.
func (p Plan) SignOut(ctx context.Context) (outcome string, err error) {
	parting, err := p.ChatGPT.SignOut(ctx)
	return map[chatgptauth.Parting]string{
		chatgptauth.NoAccount: "You are not signed in to ChatGPT.",
		chatgptauth.Revoked:   "You are signed out of ChatGPT.",
		chatgptauth.LeftAlone: "You are signed out of ChatGPT. The pasted tokens were not revoked.",
		chatgptauth.Forgotten: "You are signed out of ChatGPT on this machine. The service could not be told; to end the sign-in there too, log out of all devices in ChatGPT's settings.",
	}[parting], err
}
