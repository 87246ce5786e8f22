package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/voiceagent/voiceagent/internal/browsers"
	"github.com/voiceagent/voiceagent/internal/chatgptauth"
	"github.com/voiceagent/voiceagent/internal/stages"
)

// loginChatGPT signs in with a code, unless there are tokens to read.
func (a *app) loginChatGPT(ctx context.Context, paste bool, file string) error {
	plan, err := stages.Load(a.home)
	if err != nil {
		return err
	}
	var notice string
	if paste || file != "" {
		notice, err = a.pasteTokens(ctx, plan, file)
	} else {
		notice, err = a.enterCode(ctx, plan)
	}
	if err != nil {
		return err
	}
	if plan, err = stages.Load(a.home); err != nil {
		return err
	}
	a.console.Say("You are signed in to ChatGPT%s.", plan.Login.Who())
	if caveat := plan.Login.Caveat(plan.Live()); caveat != "" {
		a.console.Warn("%s", caveat)
	}
	a.changed(ctx, notice)
	return nil
}

func (a *app) enterCode(ctx context.Context, plan stages.Plan) (notice string, err error) {
	// Input is not read unasked: it may be the script that runs this command.
	if in, err := a.console.In.Stat(); err == nil && in.Mode()&fs.ModeCharDevice == 0 {
		a.console.Warn("To sign in with tokens that you pipe in, add --paste.")
	}
	stop := func() {}
	defer func() { stop() }()
	return plan.SignIn(ctx, func(code chatgptauth.Code) {
		a.console.Say("This route is unofficial, and draws on the plan of the account that signs in.\n%s\n", chatgptauth.Prerequisite)
		a.console.Say("Enter this code within 15 minutes, at %s\n\n  %s\n", code.Page, code.Text)
		if err := browsers.OpenURL(ctx, code.Page); err != nil {
			a.console.Warn("No browser opened, so open that address yourself, on any device.")
		}
		stop = a.console.Countdown("Waiting for you… (Ctrl-C cancels)", code.Expires)
	})
}

func (a *app) pasteTokens(ctx context.Context, plan stages.Plan, file string) (notice string, err error) {
	source := a.console
	if file != "" && file != "-" {
		if source.In, err = os.Open(file); errors.Is(err, fs.ErrNotExist) {
			// The name is not quoted: it may be a token in the wrong place.
			return "", errors.New("There is no such file. Codex keeps no auth.json when it uses the system's keyring; sign in with a code instead.")
		} else if err != nil {
			return "", fmt.Errorf("The file cannot be opened: %w.", errors.Unwrap(err))
		}
		defer source.In.Close()
	}
	if source.Interactive() {
		a.console.Warn("Pasting a refresh token will sign Codex out. Ctrl-C cancels.")
	}
	text, err := source.ReadPasted(ctx, "Paste auth.json or an access token, then press Enter (it will not show): ", chatgptauth.MaxPasteSize)
	if err != nil {
		return "", err
	}
	return plan.PasteTokens(ctx, text)
}

func (a *app) logoutChatGPT(ctx context.Context, plan stages.Plan) error {
	outcome, err := plan.SignOut(ctx)
	if err != nil {
		return err
	}
	a.console.Say("%s", outcome)
	var notice string
	if plan.Login.Stored && plan.UsesChatGPT() {
		notice = "The settings still use ChatGPT. To do without it, choose another engine or reason.provider with `voiceagent config set`."
	}
	a.changed(ctx, notice)
	return nil
}
