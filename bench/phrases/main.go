// Command phrases measures how well spoken commands and wake phrases are
// understood. Three Piper voices speak each line of its lists, and the sound goes
// through the voice detector, Whisper base and the phrase tables as a user's does.
// It exits with 1 if under 95% of the commands or calls are heard right, if a
// recording sets off a command, or if other speech wakes the agent.
//
//	go run ./bench/phrases -speech DIR [LIST...]
//
// DIR holds the folders questions and orders, of recordings that are not commands.
// A LIST is "recordings" or the name of a file here without its extension; by
// default all are run. The lists are model-written, and "others" are remarks that
// sound like commands. Those whose names start with "heldout" are for checking, not tuning.
package main

import (
	"context"
	"errors"
	"flag"
	"log"
	"os"
	"os/signal"
	"strings"
)

const recordings = "recordings"

func main() {
	log.SetFlags(0)
	speech := flag.String("speech", "", "the `folder` of recorded speech")
	keep := flag.String("keep", "", "a `folder` that keeps the spoken clips, so that runs can be compared")
	language := flag.String("language", "", "the user's language setting; by default none, as in the product")
	flag.Parse()
	if *speech == "" {
		flag.Usage()
		os.Exit(2)
	}
	names := flag.Args()
	if len(names) == 0 {
		names = []string{"commands", "others", "wake", "heldout", "heldout-others", "heldout-wake", recordings}
	}
	if err := run(*speech, *keep, *language, names); err != nil {
		log.Fatal(err)
	}
}

func run(speech, keep, language string, names []string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()

	s, err := openStudio(ctx, keep, language)
	if err != nil {
		return err
	}
	defer s.close()
	r := &report{out: os.Stdout, book: s.book}
	for _, name := range names {
		var takes []take
		if name == recordings {
			takes, err = play(speech, "questions", "orders")
		} else {
			takes, err = s.perform(ctx, name+".tsv")
		}
		if err == nil {
			err = measure(ctx, s, r, name, takes)
		}
		if err != nil {
			return err
		}
	}
	if r.missed {
		return errors.New("A target was missed.")
	}
	return nil
}

// measure tries calls on a sleeping agent, commands on a waking one, and other speech on both.
func measure(ctx context.Context, s *studio, r *report, name string, takes []take) error {
	other := name == recordings || strings.HasSuffix(name, "others")
	calls := strings.HasSuffix(name, "wake")
	if !calls {
		if err := s.hear(ctx, takes, false); err != nil {
			return err
		}
		if !other {
			r.commands(name, takes)
			return nil
		}
		r.otherSpeech(name, takes)
	}
	if err := s.hear(ctx, takes, true); err != nil {
		return err
	}
	r.wake(name, takes)
	return nil
}
