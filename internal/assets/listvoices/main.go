// Command listvoices writes voices.tsv: the name and size of each voice in Piper's pinned index.
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/voiceagent/voiceagent/internal/assets"
)

func main() {
	if err := write("voices.tsv"); err != nil {
		log.Fatal(err)
	}
}

func write(path string) error {
	dir, err := os.MkdirTemp("", "voices")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	voices, err := assets.Store{Dir: dir, Endpoint: os.Getenv("HF_ENDPOINT")}.Voices(context.Background())
	if err != nil {
		return err
	}
	var table []byte
	for _, voice := range voices {
		table = fmt.Appendf(table, "%s\t%d\n", voice.Name, voice.Bytes)
	}
	return os.WriteFile(path, table, 0o644)
}
