// Package markdown renders a model's text as HTML that is safe to insert in the extension's pages.
package markdown

import (
	"bytes"
	"html"
	"sync"

	"github.com/microcosm-cc/bluemonday"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/util"
)

// The parser lacks raw HTML, so a tag in the text shows as it was written.
var converter = sync.OnceValue(func() goldmark.Markdown {
	without := func(parsers []util.PrioritizedValue, unwanted any) (kept []util.PrioritizedValue) {
		for _, p := range parsers {
			if p.Value != unwanted {
				kept = append(kept, p)
			}
		}
		return kept
	}
	return goldmark.New(
		goldmark.WithParser(parser.NewParser(
			parser.WithBlockParsers(without(parser.DefaultBlockParsers(), parser.NewHTMLBlockParser())...),
			parser.WithInlineParsers(without(parser.DefaultInlineParsers(), parser.NewRawHTMLParser())...),
			parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
		)),
		goldmark.WithExtensions(extension.Strikethrough, extension.Table),
	)
})

// The policy has no images, since loading one would send its address, and any
// data in it, to a server that a page may have chosen. Headings become plain text.
var policy = sync.OnceValue(func() *bluemonday.Policy {
	p := bluemonday.NewPolicy()
	p.AllowElements("p", "br", "em", "strong", "del", "code", "pre", "blockquote", "ul", "ol", "li", "table", "thead", "tbody", "tr", "th", "td")
	p.AllowAttrs("href").OnElements("a")
	p.AllowURLSchemes("http", "https")
	p.RequireNoReferrerOnLinks(true)
	return p.AddTargetBlankToFullyQualifiedLinks(true)
})

// HTML renders Markdown.
func HTML(text string) string {
	if text == "" {
		return ""
	}
	var rendered bytes.Buffer
	if err := converter().Convert([]byte(text), &rendered); err != nil {
		return html.EscapeString(text)
	}
	return policy().Sanitize(rendered.String())
}
