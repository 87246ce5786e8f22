package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/voiceagent/voiceagent/internal/browsers"
	"github.com/voiceagent/voiceagent/internal/config"
	"github.com/voiceagent/voiceagent/internal/control"
	"github.com/voiceagent/voiceagent/internal/stages"
)

const stageHelp = "the `stage` whose address the key is for, if several use this provider"

func (a *app) account(provider, stage string) (stages.Account, error) {
	plan, err := stages.Load(a.home)
	if err != nil {
		return stages.Account{}, err
	}
	return plan.Account(provider, stage)
}

// changed follows a change of the settings or keys.
func (a *app) changed(ctx context.Context, notice string) {
	if notice != "" {
		a.console.Warn("%s", notice)
	}
	control.AnnounceSettings(ctx, a.home)
}

func (a *app) loginCommand() *cobra.Command {
	var paste bool
	var stage string
	cmd := &cobra.Command{
		Use:   "login PROVIDER",
		Short: "Sign in to OpenRouter, or save another provider's key",
		Long: `Sign in to OpenRouter in the browser, or save a key that you paste or pipe in.
A pasted key is checked with its provider first.`,
		Example: "  voiceagent login openrouter\n  voiceagent login groq < key.txt",
		Args:    arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			account, err := a.account(args[0], stage)
			if err != nil {
				return err
			}
			obtain := a.pasteKey
			if account.Provider.ID == stages.OpenRouter && !paste {
				obtain = a.signIn
			}
			notice, err := obtain(ctx, account)
			if err != nil {
				return err
			}
			a.console.Say("Your %s key is saved.", account.Provider.Title)
			a.changed(ctx, notice)
			return nil
		},
	}
	cmd.Flags().BoolVar(&paste, "paste", false, "read an OpenRouter key instead of signing in")
	cmd.Flags().StringVar(&stage, "stage", "", stageHelp)
	return cmd
}

func (a *app) pasteKey(ctx context.Context, account stages.Account) (notice string, err error) {
	text, err := a.console.ReadSecret(ctx, fmt.Sprintf("Paste your %s key (it will not show): ", account.Provider.Title))
	if err != nil {
		return "", err
	}
	key, err := config.ParseSecret(text)
	if err != nil {
		return "", err
	}
	return account.Save(ctx, key)
}

func (a *app) signIn(ctx context.Context, account stages.Account) (notice string, err error) {
	return account.SignIn(ctx, func(address string) error {
		a.console.Say("Approve VoiceAgent in your browser, at:\n  %s", address)
		if err := browsers.OpenURL(ctx, address); err != nil {
			a.console.Warn("No browser opened, so open that address on this machine yourself, or use --paste.")
		}
		return nil
	})
}

func (a *app) logoutCommand() *cobra.Command {
	var stage string
	cmd := &cobra.Command{
		Use:   "logout [PROVIDER]",
		Short: "Forget a saved key: OpenRouter's, unless you name another provider",
		Args:  arguments(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			account, err := a.account(append(args, stages.OpenRouter)[0], stage)
			if err != nil {
				return err
			}
			if account.Env != "" {
				defer a.console.Say("%s is still set, so commands run from this shell use that key.", account.Provider.KeyEnv)
			}
			if account.Saved == "" {
				a.console.Say("No %s key is saved.", account.Provider.Title)
				return nil
			}
			notice, err := account.Remove()
			if err != nil {
				return err
			}
			a.console.Say("Your %s key is forgotten here. It stays valid until you revoke it there.", account.Provider.Title)
			a.changed(cmd.Context(), notice)
			return nil
		},
	}
	cmd.Flags().StringVar(&stage, "stage", "", stageHelp)
	return cmd
}
