package main

import (
	"math"
	"strings"

	"github.com/spf13/cobra"

	"github.com/voiceagent/voiceagent/internal/terminal"
)

const eventsHelp = "print one event a line, as JSON"

func (a *app) talkCommand() *cobra.Command {
	var asJSON bool
	var options terminal.TalkOptions
	cmd := &cobra.Command{
		Use:   "talk",
		Short: "Hold a spoken conversation in the terminal",
		Long: `Hold a spoken conversation in the terminal, using the tabs of a running browser.

There is no echo canceller here, so the microphone is ignored while the agent
speaks, unless you pass --headphones. A typed line is a turn too.`,
		Args: arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			return terminal.Conversation{Home: a.home, Console: a.console, JSON: asJSON}.Talk(cmd.Context(), options)
		},
	}
	cmd.Flags().StringVar(&options.In, "in", "", "play this WAV or MP3 `file` as the microphone, in real time, and end after the last reply")
	cmd.Flags().StringVar(&options.Out, "out", "", "record what the speaker plays to this WAV `file`")
	cmd.Flags().BoolVar(&options.Headphones, "headphones", false, "keep listening while the agent speaks, so that you can interrupt it")
	cmd.Flags().BoolVar(&asJSON, "json", false, eventsHelp)
	return cmd
}

func (a *app) askCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "ask TEXT",
		Short: "Type one turn and print the answer",
		Args:  arguments(1, math.MaxInt),
		RunE: func(cmd *cobra.Command, words []string) error {
			return terminal.Conversation{Home: a.home, Console: a.console, JSON: asJSON}.Ask(cmd.Context(), strings.Join(words, " "))
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, eventsHelp)
	return cmd
}
