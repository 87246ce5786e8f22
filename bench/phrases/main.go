// Command phrases measures how well spoken commands and the wake phrase are
// understood. Three Piper voices speak each line of its lists, and the sound goes
// through the voice detector, Whisper base and the phrase tables as a user's does.
// It exits with 1 if under 95% of the commands are right, or if other speech sets
// off a command or wakes the agent.
//
//	go run ./bench/phrases -speech DIR
//
// DIR holds the folders questions and orders, of recordings that are not commands.
// The lists are model-written. The matcher was tuned on commands.tsv and wake.tsv,
// and never on heldout.tsv.
package main

import (
	"context"
	"errors"
	"flag"
	"log"
	"os"
	"os/signal"

	"github.com/voiceagent/voiceagent/internal/phrase"
)

func main() {
	log.SetFlags(0)
	speech := flag.String("speech", "", "the `folder` of recorded speech")
	keep := flag.String("keep", "", "a `file` that keeps the transcripts, for a quick second run")
	language := flag.String("language", "", "the user's language setting; by default none, as in the product")
	flag.Parse()
	if *speech == "" {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(*speech, *keep, *language); err != nil {
		log.Fatal(err)
	}
}

func run(speech, keep, language string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()

	s, err := openStudio(ctx, keep, language)
	if err != nil {
		return err
	}
	defer s.close()
	r := report{out: os.Stdout, book: phrase.For(language, language == "")}

	commands, err := s.perform(ctx, "commands.tsv")
	if err != nil {
		return err
	}
	r.commands("Commands", commands)
	recordings, err := s.play(ctx, speech, "questions", "orders")
	if err != nil {
		return err
	}
	r.otherSpeech(recordings)
	calls, err := s.perform(ctx, "wake.tsv")
	if err != nil {
		return err
	}
	r.wake(calls, append(commands, recordings...))
	heldOut, err := s.perform(ctx, "heldout.tsv")
	if err != nil {
		return err
	}
	r.commands("Held-out commands", heldOut)
	if r.missed {
		return errors.New("A target was missed.")
	}
	return nil
}
