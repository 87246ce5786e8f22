package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/voiceagent/voiceagent/internal/doctor"
)

func (a *app) doctorCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check the installation and time each stage",
		Long:  "Check the installation, the browser, the microphone, keys and models, and time each stage with one small request.",
		Args:  arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			report := struct {
				OK     bool           `json:"ok"`
				Checks []doctor.Check `json:"checks"`
			}{OK: true}
			doctor.Run(cmd.Context(), a.home, func(c doctor.Check) {
				report.OK, report.Checks = report.OK && c.Status != doctor.Fail, append(report.Checks, c)
				if c.Millis > 0 {
					c.Detail = fmt.Sprintf("%d ms: %s", c.Millis, c.Detail)
				}
				if !asJSON {
					a.console.Say("%-4s  %-10s  %s", c.Status, c.Name, c.Detail)
				}
			})
			if asJSON {
				if err := a.printJSON(report); err != nil {
					return err
				}
			}
			if !report.OK {
				return errors.New("Some checks failed. Each says what to do.")
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the findings as JSON")
	return cmd
}
