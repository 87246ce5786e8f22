package install

import (
	_ "embed"
	"html"
	"net/url"
	"path/filepath"
	"strings"
)

//go:embed guide.html
var guideSource string

// writeGuide writes the page that stands in for the extensions page, which
// browsers will not open from the command line.
func (in installation) writeGuide() error {
	page := strings.Replace(guideSource, "{{folder}}", html.EscapeString(in.extensionDir()), 1)
	_, err := in.writeFile(in.guide(), []byte(page), 0o600)
	return err
}

func (in installation) guideURL() string {
	// A drive letter needs the slash that other paths already have.
	path := "/" + strings.TrimPrefix(filepath.ToSlash(in.guide()), "/")
	return (&url.URL{Scheme: "file", Path: path}).String()
}
