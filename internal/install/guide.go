package install

import (
	"bytes"
	_ "embed"
	"html/template"
	"net/url"
	"path/filepath"
	"strings"
)

//go:embed guide.html
var guideSource string

// writeGuide writes the page that stands in for the extensions page, which
// browsers will not open from the command line.
func (in installation) writeGuide() error {
	guide, err := template.New("guide").Parse(guideSource)
	if err != nil {
		return err
	}
	var page bytes.Buffer
	if err := guide.Execute(&page, in.extensionDir()); err != nil {
		return err
	}
	_, err = in.writeFile(in.guide(), page.Bytes(), 0o600)
	return err
}

func (in installation) guideURL() string {
	// A drive letter needs the slash that other paths already have.
	path := "/" + strings.TrimPrefix(filepath.ToSlash(in.guide()), "/")
	return (&url.URL{Scheme: "file", Path: path}).String()
}
