package extension

import (
	"crypto/sha256"
	"encoding/json"
	"path"
	"regexp"
	"strings"
	"testing"
)

func TestIDFollowsFromTheManifestKey(t *testing.T) {
	files, err := Files()
	if err != nil {
		t.Fatal(err)
	}
	var manifest struct{ Key []byte }
	if err := json.Unmarshal(files["manifest.json"], &manifest); err != nil {
		t.Fatal(err)
	}
	sum := sha256.Sum256(manifest.Key)
	var id []byte
	for _, b := range sum[:16] {
		id = append(id, 'a'+b>>4, 'a'+b&15)
	}
	if string(id) != ID {
		t.Errorf("the key gives the id %s, want %s", id, ID)
	}
}

func TestEveryFileThatIsNamedIsBundled(t *testing.T) {
	files, err := Files()
	if err != nil {
		t.Fatal(err)
	}
	reference := regexp.MustCompile(`"([\w./-]+\.(?:js|css|html|png|svg))"`)
	for name, content := range files {
		if path.Ext(name) == ".ts" {
			t.Errorf("%s was copied instead of bundled", name)
		}
		if path.Ext(name) != ".html" && name != "manifest.json" {
			continue
		}
		for _, match := range reference.FindAllSubmatch(content, -1) {
			target := string(match[1])
			if !path.IsAbs(target) {
				target = path.Join(path.Dir(name), target)
			}
			if files[strings.TrimPrefix(target, "/")] == nil {
				t.Errorf("%s names %s, which is missing", name, match[1])
			}
		}
	}
}
