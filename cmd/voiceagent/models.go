package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/voiceagent/voiceagent/internal/config"
	"github.com/voiceagent/voiceagent/internal/stages"
)

func (a *app) modelsCommand() *cobra.Command {
	var only, search string
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "models",
		Short: "List each stage's models, with prices or sizes",
		Long:  "List the models of each stage's provider, with prices or sizes. A star marks the one in use.",
		Args:  arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			names := config.Stages
			if only != "" {
				if names = []string{only}; !slices.Contains(config.Stages, only) {
					return errors.New("--stage must be listen, reason or speak.")
				}
			}
			return a.listModels(cmd.Context(), names, search, asJSON)
		},
	}
	cmd.Flags().StringVar(&only, "stage", "", "list only this `stage`: listen, reason or speak")
	cmd.Flags().StringVar(&search, "search", "", "list only the models whose names hold these `words`")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the catalogs as JSON")
	cmd.AddCommand(&cobra.Command{
		Use:     "pull NAME",
		Short:   "Download a Whisper model or a Piper voice",
		Example: "  voiceagent models pull small\n  voiceagent models pull en_GB-cori-high",
		Args:    arguments(1, 1),
		RunE:    func(cmd *cobra.Command, args []string) error { return a.guide(true).Pull(cmd.Context(), args[0]) },
	}, &cobra.Command{
		Use:   "rm NAME",
		Short: "Delete a downloaded model",
		Args:  arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			plan, err := stages.Load(a.home)
			if err == nil {
				err = plan.Store.Remove(cmd.Context(), args[0])
			}
			if err == nil {
				a.console.Say("%s is deleted.", args[0])
				a.changed(cmd.Context(), "")
			}
			return err
		},
	})
	return cmd
}

// listModels fails only if no catalog can be had: Ollama being off should not hide the voices.
func (a *app) listModels(ctx context.Context, names []string, search string, asJSON bool) error {
	plan, err := stages.Load(a.home)
	if err != nil {
		return err
	}
	catalogs := []stages.Catalog{}
	var failures []error
	for _, name := range names {
		catalog, err := plan.Catalog(ctx, name, func(notice string) { a.console.Warn("%s", notice) })
		if err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", name, err))
			continue
		}
		catalogs = append(catalogs, catalog.Matching(search))
	}
	if len(catalogs) == 0 {
		return errors.Join(failures...)
	}
	for _, failure := range failures {
		a.console.Warn("%v", failure)
	}
	if asJSON {
		return a.printJSON(catalogs)
	}

	var rows [][]string
	for _, c := range catalogs {
		rows = append(rows, []string{fmt.Sprintf("%s (%s)", c.Stage, c.Provider)})
		for _, m := range c.Models {
			mark := "  "
			if m.ID == c.Model {
				mark = "* "
			}
			rows = append(rows, []string{mark + m.ID, m.Price, strings.Join(m.Voices, " ")})
		}
	}
	return a.table(rows)
}
