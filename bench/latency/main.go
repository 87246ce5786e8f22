// Command latency compares how soon the product, Pipecat and LiveKit Agents
// answer and fall silent, on one provider double, and checks the targets. It
// exits with 1 if one is missed. See docs/performance.md for the method.
//
//	go run ./bench/latency -speech DIR
//
// DIR holds clips.tsv and the folders questions and orders that it names. The
// first run installs the peers and PyTorch, several gigabytes, in the folder
// voiceagent-bench of the user's cache. Remove a peer from there to get its newest release.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/voiceagent/voiceagent/bench/internal/python"
	"github.com/voiceagent/voiceagent/internal/audio"
	"github.com/voiceagent/voiceagent/internal/producttest"
)

type options struct {
	benchmark
	scenarios, contestants []string
	lanes                  int
	results, reuse, plot   string
	recordings             string
}

func main() {
	log.SetFlags(0)
	o := options{contestants: everyone}
	for _, s := range scenarios {
		o.scenarios = append(o.scenarios, s.name)
	}
	flag.StringVar(&o.speech, "speech", "", "the `folder` of recorded speech")
	choose(&o.scenarios, "scenarios")
	choose(&o.contestants, "contestants")
	flag.IntVar(&o.clips, "clips", 20, "the most clips to score in each run")
	flag.DurationVar(&o.soak, "soak", 5*time.Minute, "how long echo and tab last")
	flag.IntVar(&o.lanes, "lanes", 1, "how many runs that mostly wait may go side by side")
	flag.StringVar(&o.results, "json", filepath.Join(os.TempDir(), "latency.json"), "the `file` for the raw results")
	flag.StringVar(&o.plot, "plot", filepath.Join(os.TempDir(), "latency.svg"), "the `file` for the plot")
	flag.StringVar(&o.reuse, "reuse", "", "take the runs that are not chosen from this `file` of earlier results")
	flag.StringVar(&o.recordings, "recordings", "", "keep what each speaker played in this `folder`")
	flag.Parse()
	if o.speech == "" || o.clips < 1 || o.lanes < 1 || o.soak <= 0 || flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := o.run(); err != nil {
		log.Fatal(err)
	}
}

// choose defines a flag that narrows a list of names.
func choose(names *[]string, what string) {
	known := *names
	flag.Func(what, "a `list` from "+strings.Join(known, ",")+", or none (default all)", func(list string) error {
		*names = strings.Split(list, ",")
		for _, name := range *names {
			if name != "none" && !slices.Contains(known, name) {
				return fmt.Errorf("%q is not one of the %s", name, what)
			}
		}
		return nil
	})
}

func (o *options) run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()

	var all results
	if o.reuse != "" {
		if err := all.read(o.reuse); err != nil {
			return err
		}
	}
	err := attempt(ctx, func(t testing.TB) {
		versions := o.prepare(t)
		for _, r := range o.measure(t, versions) {
			all.put(r)
		}
	})
	if len(all) == 0 {
		return errors.Join(err, errors.New("Nothing was measured."))
	}
	if met := all.print(os.Stdout); !met {
		err = errors.Join(err, errors.New("A target was missed."))
	}
	log.Printf("The results are in %s, and the plot in %s.", o.results, o.plot)
	return errors.Join(err, all.write(o.results), os.WriteFile(o.plot, all.plot(), 0o644))
}

// prepare does all that would disturb a measurement, and returns the peers' versions.
func (o *options) prepare(t testing.TB) map[string]string {
	o.questions = readClips(t, o.speech, "questions")
	if slices.Contains(o.scenarios, "local") && slices.Contains(o.contestants, pipecat) {
		_, _, err := python.FasterWhisper(t.Context())
		must(t, err)
	}
	align(t, o.speech, o.questions)
	versions := map[string]string{}
	for _, contestant := range o.contestants {
		if contestant == ours {
			must(t, producttest.BuildIn(t.TempDir()))
		} else if requirements[contestant] != "" {
			_, versions[contestant] = installPeer(t, contestant)
		}
	}
	return versions
}

// measure returns the runs that finished. One that fails does not stop the others.
func (o *options) measure(t testing.TB, versions map[string]string) (finished results) {
	// Neighbours start apart, so that one's loading does not fall on another's questions for long.
	const stagger = 7 * time.Second
	var mu sync.Mutex
	var running sync.WaitGroup
	lanes := make(chan struct{}, o.lanes)
	for _, s := range scenarios {
		for _, contestant := range s.contestants {
			if !slices.Contains(o.scenarios, s.name) || !slices.Contains(o.contestants, contestant) {
				continue
			}
			r := result{Scenario: s.name, Contestant: contestant, Version: versions[contestant], Lanes: o.lanes}
			if s.alone {
				running.Wait()
				r.Lanes = 1
			}
			if lanes <- struct{}{}; len(lanes) > 1 {
				time.Sleep(stagger)
			}
			running.Go(func() {
				defer func() { <-lanes }()
				if o.runOne(t, s, &r) {
					mu.Lock()
					defer mu.Unlock()
					finished = append(finished, r)
				}
			})
			if s.alone {
				running.Wait()
			}
		}
	}
	running.Wait()
	return finished
}

func (o *options) runOne(t testing.TB, s scenario, r *result) (ok bool) {
	if t.Context().Err() != nil {
		return false
	}
	r.Started = time.Now()
	lost := watchLoad()
	err := attempt(t.Context(), func(t testing.TB) { s.run(&o.benchmark, t, r) })
	if r.TimeLost = lost(); r.TimeLost > maxTimeLost {
		r.Notes = append(r.Notes, fmt.Sprintf("the machine was too busy for a fair figure: timers lost %.0f%% of the time", 100*r.TimeLost))
	}
	if o.recordings != "" && r.speaker != nil {
		path := filepath.Join(o.recordings, s.name+"-"+r.Contestant+".wav")
		if err := errors.Join(os.MkdirAll(o.recordings, 0o755), os.WriteFile(path, audio.WAV(r.speaker, audio.SpeakerRate), 0o644)); err != nil {
			t.Error(err)
		}
	}
	if err != nil {
		log.Printf("%s, %s: failed", s.name, r.Contestant)
		t.Errorf("%s, %s: %v", s.name, r.Contestant, err)
		return false
	}
	log.Printf("%s, %s: %s (took %v)", s.name, r.Contestant, r.summary(), time.Since(r.Started).Round(time.Second))
	return true
}
