package main

import (
	"time"

	"github.com/spf13/cobra"

	"github.com/voiceagent/voiceagent/internal/audio"
	"github.com/voiceagent/voiceagent/internal/stages"
	"github.com/voiceagent/voiceagent/vad"
)

// segmentGap is the silence that parts two segments. A shorter one falls within a phrase.
const segmentGap = 300 * time.Millisecond

func (a *app) vadCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "vad FILE",
		Short: "List the speech in a WAV or MP3 file",
		Long:  "List the speech in a WAV or MP3 file, without pre-roll or hang time, at the sensitivity in the settings.",
		Args:  arguments(1, 1),
		RunE: func(_ *cobra.Command, args []string) error {
			plan, err := stages.Load(a.home)
			if err != nil {
				return err
			}
			samples, err := audio.ReadFile(args[0], vad.Rate)
			if err != nil {
				return err
			}
			detector := plan.Detector()
			detector.Pause = segmentGap
			return a.printSegments(vad.Segments(samples, detector), asJSON)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the segments as JSON")
	return cmd
}

func (a *app) printSegments(segments []vad.Segment, asJSON bool) error {
	type span struct {
		Start int64 `json:"start_ms"`
		End   int64 `json:"end_ms"`
	}
	spans := []span{}
	for _, s := range segments {
		spans = append(spans, span{s.Start.Milliseconds(), s.End.Milliseconds()})
	}
	if asJSON {
		return a.printJSON(spans)
	}
	for _, s := range segments {
		a.console.Say("%8.2f s to %8.2f s", s.Start.Seconds(), s.End.Seconds())
	}
	if len(segments) == 0 {
		a.console.Say("No speech.")
	}
	return nil
}
