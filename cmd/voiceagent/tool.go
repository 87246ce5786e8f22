package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/voiceagent/voiceagent/internal/control"
	"github.com/voiceagent/voiceagent/internal/toolbox"
	"github.com/voiceagent/voiceagent/tools"
)

func (a *app) toolsCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "tools",
		Short: "List the tools",
		Args:  arguments(0, 0),
		RunE: func(*cobra.Command, []string) error {
			type entry struct {
				Name        string          `json:"name"`
				Description string          `json:"description"`
				Parameters  json.RawMessage `json:"parameters"`
			}
			var entries []entry
			var rows [][]string
			for _, info := range toolbox.NewRegistry(nil, nil).List() {
				entries, rows = append(entries, entry{info.Name, info.Description, info.Schema}), append(rows, []string{info.Name, info.Description})
			}
			if asJSON {
				return a.printJSON(entries)
			}
			return a.table(rows)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print them as JSON, with their arguments' schemas")
	return cmd
}

func (a *app) toolCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "tool NAME [JSON]",
		Short: "Run one tool in the browser",
		Long: `Run one tool in the browser last focused, through the same gate as the model.
A call that needs approval waits for it in the extension's popup. Exiting cancels the call.`,
		Example: `  voiceagent tool navigate '{"url":"example.com"}'`,
		Args:    arguments(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			call := tools.Call{Name: args[0], Arguments: append(args, "{}")[1], ByUser: true}
			text, err := "", fmt.Errorf("There is no tool %.60q. `voiceagent tools` lists them.", call.Name)
			if slices.ContainsFunc(toolbox.NewRegistry(nil, nil).List(), func(info tools.Info) bool { return info.Name == call.Name }) {
				text, err = control.RunTool(cmd.Context(), a.home, call)
			}
			result := struct {
				OK    bool    `json:"ok"`
				Text  *string `json:"text,omitempty"`
				Error string  `json:"error,omitempty"`
			}{OK: true, Text: &text}
			if err != nil {
				result.OK, result.Text, result.Error = false, nil, err.Error()
			}
			return cmp.Or(a.printJSON(result), err)
		},
	}
}
