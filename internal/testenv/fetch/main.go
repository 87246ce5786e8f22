// Command fetch gets the speech models and programs that the tests need.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/signal"

	"golang.org/x/term"

	"github.com/voiceagent/voiceagent/internal/assets"
	"github.com/voiceagent/voiceagent/internal/testenv"
)

func main() {
	log.SetFlags(0)
	if err := fetch(); err != nil {
		log.Fatal(err)
	}
}

func fetch() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	var opts assets.MeetOptions
	if term.IsTerminal(int(os.Stdin.Fd())) {
		opts.Terminal = &assets.Terminal{In: os.Stdin, Out: os.Stderr}
	}
	store := assets.Store{Dir: testenv.Dir(), Endpoint: os.Getenv("HF_ENDPOINT")}
	if _, err := store.Prune(ctx); err != nil {
		return err
	}
	for _, voice := range []string{assets.DefaultVoice, testenv.OtherVoice} {
		needs, err := store.Needs(assets.DefaultWhisper, voice)
		if err != nil {
			return err
		}
		for _, need := range needs {
			log.Println("Fetching", need.Title)
			if err := store.Meet(ctx, need, opts); err != nil {
				return err
			}
		}
	}
	fmt.Println(store.Dir)
	return nil
}
