package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/voiceagent/voiceagent/internal/control"
	"github.com/voiceagent/voiceagent/internal/protocol"
)

func (a *app) sessionCommand() *cobra.Command {
	verb := func(use, short string, do func(context.Context) error) *cobra.Command {
		return &cobra.Command{Use: use, Short: short, Args: arguments(0, 0), RunE: func(cmd *cobra.Command, _ []string) error {
			return do(cmd.Context())
		}}
	}
	mute := func(muted bool) func(context.Context) error {
		return func(ctx context.Context) error {
			return control.Broadcast(ctx, a.home, protocol.SessionMute, protocol.Mute{Muted: muted})
		}
	}
	sleep := func(asleep bool) func(context.Context) error {
		return func(ctx context.Context) error {
			return control.Broadcast(ctx, a.home, protocol.SessionSleep, protocol.Sleep{Asleep: asleep})
		}
	}
	push := func(button protocol.Push) func(context.Context) error {
		return func(ctx context.Context) error { return control.Broadcast(ctx, a.home, protocol.SessionPush, button) }
	}
	return group("session", "Control the browser's voice session, from a hotkey or a script",
		verb("start", "Start listening in the browser last focused", func(ctx context.Context) error {
			_, err := control.Call(ctx, a.home, protocol.SessionStart, protocol.None{})
			return err
		}),
		verb("stop", "Stop, and release the microphone", func(ctx context.Context) error {
			return control.Broadcast(ctx, a.home, protocol.SessionStop, protocol.None{})
		}),
		verb("mute", "Mute the microphone", mute(true)),
		verb("unmute", "Unmute the microphone", mute(false)),
		verb("sleep", "Wait for the wake phrase", sleep(true)),
		verb("wake", "Wake without the phrase", sleep(false)),
		verb("push", "Hold the push-to-talk button down", push(protocol.Push{Down: true})),
		verb("release", "Let the button go, which ends the turn", push(protocol.Push{})),
		verb("tap", "Open the microphone for one turn, or end that turn", push(protocol.Push{Down: true, Once: true})),
	)
}
