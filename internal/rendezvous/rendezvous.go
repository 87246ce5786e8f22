// Package rendezvous lets the processes that share a home folder find each
// other: commands find the hosts that browsers have started, and one process
// at a time holds the microphone.
//
// Only the home folder's owner can connect. Nothing depends on the environment,
// which differs between a browser and a shell. A host counts as alive while it
// holds a file lock, so a killed one is never dialled, and whoever looks next
// clears away what it left.
package rendezvous

import (
	"os"
	"path/filepath"

	"github.com/voiceagent/voiceagent/internal/ownerdir"
)

func runDir(home string) string { return filepath.Join(home, "run") }

func makeRunDir(home string) error {
	if err := ownerdir.Make(home); err != nil {
		return err
	}
	run := runDir(home)
	if err := os.MkdirAll(run, 0o700); err != nil {
		return err
	}
	return ownerdir.Verify(run)
}
