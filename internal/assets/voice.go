package assets

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const voicesDir = "voices"

// voiceName matches LANGUAGE_REGION-SPEAKER-QUALITY, and nothing that could
// leave a folder.
var voiceName = regexp.MustCompile(`^(([a-z]{2,3})_[A-Z]{2})-([\pL\pN_]+)-(x_low|low|medium|high)$`)

// namedVoice returns a voice whose files, configuration first, have no size or
// digest yet.
func namedVoice(name string) (Model, bool) {
	part := voiceName.FindStringSubmatch(name)
	if part == nil {
		return Model{}, false
	}
	base := path.Join(part[2], part[1], part[3], part[4], name)
	return Model{Name: name, Kind: Voice, Language: part[1], Licence: "See its model card", files: []file{
		{repo: piperVoices, path: base + ".onnx.json"},
		{repo: piperVoices, path: base + ".onnx"},
	}}, true
}

func voiceInstalled(m Model) bool {
	for _, f := range m.files {
		if size := fileSize(f.in(filepath.Dir(m.Path))); size == 0 || f.size != 0 && size != f.size {
			return false
		}
	}
	return true
}

// verifyVoice checks a voice against its pins, or against the index if it was
// fetched by that.
func verifyVoice(m Model) error {
	dir := filepath.Dir(m.Path)
	if index, err := readIndex(voiceIndex.in(dir)); err == nil && m.files[0].digest == "" {
		if listed, ok := index.voice(m.Name); ok {
			m.files = listed.files
		}
	}
	for _, f := range m.files {
		if err := checkDigest(f.in(dir), f.digest); err != nil {
			return err
		}
	}
	return nil
}

func (s Store) fetchVoice(ctx context.Context, m Model, work string, progress func(done, total int64)) error {
	files := m.files
	if files[0].digest == "" && s.Source == "" {
		index, err := s.index(ctx)
		if err != nil {
			return err
		}
		listed, ok := index.voice(m.Name)
		if !ok {
			return fmt.Errorf("Piper has no voice called %s. Its voices are listed at https://huggingface.co/%s.", m.Name, piperVoices.name)
		}
		files = listed.files
	}
	return s.fetchToVoices(ctx, files, work, progress)
}

func (s Store) fetchToVoices(ctx context.Context, files []file, work string, progress func(done, total int64)) error {
	paths, err := s.gather(ctx, files, work, progress)
	if err != nil {
		return err
	}
	for i, f := range files {
		if s.Source != "" {
			if err := copyFile(paths[i], f.in(work)); err != nil {
				return err
			}
		}
		if err := place(f.in(work), f.in(s.path(voicesDir))); err != nil {
			return err
		}
	}
	return nil
}

// Voices lists the voices in the index itself, which the first call downloads.
// [Store.Published] gives the same with no network.
func (s Store) Voices(ctx context.Context) ([]Model, error) {
	index, err := s.index(ctx)
	if err != nil {
		return nil, err
	}
	var voices []Model
	for _, name := range slices.Sorted(maps.Keys(index)) {
		m, ok := findPinned(Voice, name)
		if !ok {
			m, ok = index.voice(name)
		}
		if ok {
			voices = append(voices, s.locate(m))
		}
	}
	return voices, nil
}

// An index is voices.json.
type index map[string]struct {
	Files map[string]struct {
		Size int64  `json:"size_bytes"`
		MD5  string `json:"md5_digest"`
	} `json:"files"`
}

func (s Store) index(ctx context.Context) (index, error) {
	kept := voiceIndex.in(s.path(voicesDir))
	err := s.install(ctx, voiceIndex.path, func() bool { return checkDigest(kept, voiceIndex.digest) == nil }, func(work string) error {
		return s.fetchToVoices(ctx, []file{voiceIndex}, work, nil)
	})
	if err != nil {
		return nil, err
	}
	return readIndex(kept)
}

func readIndex(path string) (index, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var x index
	if err := json.Unmarshal(data, &x); err != nil {
		return nil, err
	}
	return x, nil
}

func (x index) voice(name string) (Model, bool) {
	m, ok := namedVoice(name)
	for i := range m.files {
		f := &m.files[i]
		entry := x[name].Files[f.path]
		f.size, f.digest = entry.Size, strings.ToLower(entry.MD5)
		ok = ok && f.size > 0 && f.digest != ""
	}
	return m, ok
}
