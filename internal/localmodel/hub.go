package localmodel

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/voiceagent/voiceagent/engine"
	"github.com/voiceagent/voiceagent/internal/remote"
)

const (
	defaultHub = "https://huggingface.co"

	// maxSmallFile limits a file that the hub gives no checksum for, which is read into memory.
	maxSmallFile = 64 << 20

	// maxTries is how often in a row a download may break without gaining a byte.
	maxTries  = 3
	stallTime = time.Minute
)

var (
	errNotOnHub = errors.New("not a repository on Hugging Face")

	repositoryName = regexp.MustCompile(`^(\w[\w.-]*/\w[\w.-]*)(?::([\w.-]+))?$`)
	splitGGUF      = regexp.MustCompile(`-\d+-of-\d+\.gguf$`)
	sha256Hex      = regexp.MustCompile(`^[0-9a-f]{64}$`)

	// plainName matches no file in a folder. A name goes into an address, and Ollama makes a path of it.
	plainName = regexp.MustCompile(`^[^/\\%:]+$`)

	// companions are what Ollama reads beside weights in safetensors.
	companions = []string{
		"config.json", "generation_config.json", "tokenizer.json", "tokenizer.model", "tokenizer_config.json",
		"special_tokens_map.json", "added_tokens.json", "chat_template.jinja",
	}
)

// A repository is the files of one model on Hugging Face.
type repository struct {
	model string // as the user named it
	name  string
	files []file
}

type file struct {
	Path string
	Size int64
	LFS  struct{ OID string } // the SHA-256 of a large file
}

func (r repository) size() (bytes int64) {
	for _, f := range r.files {
		bytes += f.Size
	}
	return bytes
}

// lookUp lists the files of a model named owner/name, or owner/name:QUANTIZATION.
func (o Ollama) lookUp(ctx context.Context, model string) (repository, error) {
	match := repositoryName.FindStringSubmatch(model)
	if match == nil {
		return repository{}, errNotOnHub
	}
	hub, err := remote.New(remote.Service{Name: "Hugging Face", URL: cmp.Or(o.Hub, defaultHub)}, nil)
	if err != nil {
		return repository{}, errors.New("HF_ENDPOINT must be an http or https address, with no user name or query. Correct it or unset it.")
	}
	defer hub.CloseIdle()
	listing, cancel := context.WithTimeout(ctx, stallTime)
	defer cancel()
	var files []file
	switch err := hub.Get(listing, "api/models/"+match[1]+"/tree/main", maxReplySize, &files); {
	case remote.Is(err, engine.Refused) && remote.Rejected(err) != nil, remote.Is(err, engine.BadKey): // it asks for a key rather than deny a name
		return repository{}, errNotOnHub
	case err != nil:
		return repository{}, fmt.Errorf("Hugging Face did not list its files. Check the network and HF_ENDPOINT. (%s)", err.Error())
	}
	files, err = chooseFiles(files, strings.TrimSuffix(match[2], "latest"))
	return repository{model, match[1], files}, err
}

// chooseFiles returns one GGUF file, or else safetensors with their companions.
func chooseFiles(files []file, quantization string) ([]file, error) {
	var ggufs, tensors []file
	hasTensors := false
	for _, f := range files {
		switch name := strings.ToLower(f.Path); {
		case !plainName.MatchString(name), strings.Contains(name, "mmproj"), strings.HasSuffix(name, "imatrix.gguf"): // the last two are not models
		case path.Ext(name) == ".gguf" && !splitGGUF.MatchString(name):
			ggufs = append(ggufs, f)
		case path.Ext(name) == ".safetensors" && strings.HasPrefix(name, "model"):
			tensors, hasTensors = append(tensors, f), true
		case slices.Contains(companions, name):
			tensors = append(tensors, f)
		}
	}
	wanted := regexp.MustCompile(`(?i)(^|[-._])` + regexp.QuoteMeta(cmp.Or(quantization, "Q4_K_M")) + `\.gguf$`)
	i := slices.IndexFunc(ggufs, func(f file) bool { return wanted.MatchString(f.Path) })
	switch {
	case i >= 0:
		return ggufs[i : i+1], nil
	case quantization != "":
		return nil, fmt.Errorf("The repository has no GGUF file for %s. Name another, or leave that part out.", quantization)
	case len(ggufs) > 0:
		return []file{slices.MinFunc(ggufs, func(a, b file) int { return cmp.Compare(a.Size, b.Size) })}, nil
	case hasTensors:
		return tensors, nil
	default:
		return nil, errors.New("The repository has neither a whole GGUF file nor weights in safetensors.")
	}
}

// download writes a file to w, going on from where it stopped whenever the connection breaks.
func (o Ollama) download(ctx context.Context, repo repository, f file, w io.Writer) error {
	address, err := url.JoinPath(cmp.Or(o.Hub, defaultHub), repo.name, "resolve", "main", f.Path)
	if err != nil {
		return err
	}
	for have, tries := int64(0), 1; have < f.Size; tries++ {
		n, err := fetchRange(ctx, address, have, f.Size, w)
		if have += n; n > 0 {
			tries = 0
		}
		if withAddress, ok := errors.AsType[*url.Error](err); ok {
			err = withAddress.Err // a redirect's address holds a signature
		}
		if err != nil && (tries == maxTries || ctx.Err() != nil) {
			return fmt.Errorf("Hugging Face did not send %s (%w). Check the network, and that the repository needs no sign-in.", f.Path, err)
		}
	}
	return nil
}

func fetchRange(ctx context.Context, address string, from, to int64, w io.Writer) (int64, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stall := time.AfterFunc(stallTime, func() { cancel(fmt.Errorf("nothing came for %v", stallTime)) })
	defer stall.Stop()

	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return 0, err
	}
	req.Close = true // nothing else will use the connection
	want := http.StatusOK
	if from > 0 {
		req.Header.Set("Range", fmt.Sprintf("bytes=%d-", from))
		want = http.StatusPartialContent
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return 0, err
	}
	defer resp.Body.Close()
	if resp.StatusCode != want {
		return 0, fmt.Errorf("HTTP %d", resp.StatusCode)
	}
	return io.CopyN(io.MultiWriter(w, counter(func(int) { stall.Reset(stallTime) })), resp.Body, to-from)
}

// A counter is a writer that is told only how much was written.
type counter func(n int)

func (c counter) Write(p []byte) (int, error) {
	c(len(p))
	return len(p), nil
}
