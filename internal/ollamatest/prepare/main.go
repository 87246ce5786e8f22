// Prepare downloads a small model and makes it into the one that tests run on
// Ollama. It does nothing if that has been done.
package main

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/voiceagent/voiceagent/internal/ollamatest"
)

const (
	repository  = "HuggingFaceTB/SmolLM2-135M-Instruct"
	revision    = "12fd25f77366fa6b3b4b768ec3050bf629380bac"
	maxFileSize = 300 << 20
)

var checksums = map[string]string{
	"config.json":             "8eb740e8bbe4cff95ea7b4588d17a2432deb16e8075bc5828ff7ba9be94d982a",
	"generation_config.json":  "87b916edaaab66b3899b9d0dd0752727dff6666686da0504d89ae0a6e055a013",
	"model.safetensors":       "5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c",
	"special_tokens_map.json": "2b7379f3ae813529281a5c602bc5a11c1d4e0a99107aaa597fe936c1e813ca52",
	"tokenizer.json":          "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
	"tokenizer_config.json":   "4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df",
}

// The compatible API overrides the temperature, so top_k is what stops sampling.
// One thread is quicker than several on a machine that is busy with other tests.
const modelfile = `FROM .
TEMPLATE """{{ range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
PARAMETER top_k 1
PARAMETER repeat_penalty 1
PARAMETER num_predict 48
PARAMETER num_thread 1
`

func main() {
	log.SetFlags(0)
	if err := prepare(); err != nil {
		log.Fatal(err)
	}
}

func prepare() error {
	if _, err := ollamatest.Program(); err != nil || ollamatest.Prepared() {
		return err
	}
	dir, err := os.MkdirTemp("", "smollm2")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	log.Printf("Downloading %s (270 MB)", repository)
	for name, sum := range checksums {
		if err := download(dir, name, sum); err != nil {
			return fmt.Errorf("downloading %s: %w", name, err)
		}
	}
	if err := os.WriteFile(filepath.Join(dir, "Modelfile"), []byte(modelfile), 0o644); err != nil {
		return err
	}

	server, err := ollamatest.Serve(ollamatest.ModelsDir())
	if err != nil {
		return err
	}
	defer server.Close()
	create := server.Command("create", ollamatest.Model)
	create.Dir = dir
	if output, err := create.CombinedOutput(); err != nil {
		return fmt.Errorf("ollama create: %w\n%s", err, output)
	}
	log.Printf("Made %s in %s", ollamatest.Model, ollamatest.ModelsDir())
	return nil
}

func download(dir, name, sum string) error {
	endpoint := strings.TrimRight(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), "/")
	client := http.Client{Timeout: 30 * time.Minute}
	resp, err := client.Get(strings.Join([]string{endpoint, repository, "resolve", revision, name}, "/"))
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return fmt.Errorf("the server answered %s", resp.Status)
	}
	file, err := os.Create(filepath.Join(dir, name))
	if err != nil {
		return err
	}
	hash := sha256.New()
	_, err = io.Copy(io.MultiWriter(file, hash), io.LimitReader(resp.Body, maxFileSize))
	if err := cmp.Or(err, file.Close()); err != nil {
		return err
	}
	if got := hex.EncodeToString(hash.Sum(nil)); got != sum {
		return fmt.Errorf("its SHA-256 is %s, not %s", got, sum)
	}
	return nil
}
