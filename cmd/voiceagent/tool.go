package main

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"os"

	"github.com/spf13/cobra"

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
			for _, info := range toolbox.List() {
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

// maxArguments is over the registry's own limit, so that its message is the one shown.
const maxArguments = 8 << 20

func (a *app) toolCommand() *cobra.Command {
	var imageFile string
	cmd := &cobra.Command{
		Use:   "tool NAME [JSON]",
		Short: "Run one tool in the browser",
		Long: `Run one tool in the browser last focused, through the same gate as the model.
With "-" for JSON, the arguments are read from standard input.
A call that needs approval waits for it. Exiting cancels the call.`,
		Example: `  voiceagent tool navigate '{"url":"example.com"}'
  voiceagent tool screenshot --out page.jpg`,
		Args: arguments(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			text, err := a.runTool(cmd.Context(), args[0], append(args, "{}")[1], imageFile)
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
	cmd.Flags().StringVar(&imageFile, "out", "", "save the picture that the tool returns to this `file`")
	return cmd
}

func (a *app) runTool(ctx context.Context, name, arguments, imageFile string) (string, error) {
	if arguments == "-" {
		input, err := io.ReadAll(io.LimitReader(a.console.In, maxArguments))
		if err != nil {
			return "", err
		}
		arguments = string(input)
	}
	result, err := toolbox.Remote{Home: a.home}.Run(ctx, tools.Call{Name: name, Arguments: arguments, ByUser: true})
	switch {
	case err != nil || len(result.Images) == 0:
		return result.Text, err
	case imageFile == "":
		return result.Text + "\nPass --out FILE to save the picture.", nil
	default:
		return result.Text + "\nThe picture is in " + imageFile, os.WriteFile(imageFile, result.Images[0].Data, 0o600)
	}
}
