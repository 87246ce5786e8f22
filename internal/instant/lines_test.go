package instant

import (
	"strings"
	"testing"

	"github.com/voiceagent/voiceagent/internal/markdown"
	"github.com/voiceagent/voiceagent/tools"
)

func TestQuotedWordsStayText(t *testing.T) {
	html := markdown.HTML("Clicked “" + inert("[a](http://a.test) **b**\n# <i>c</i> `d`"+strings.Repeat("e", 500)) + "”.")
	if strings.Contains(html, "<strong") || strings.Contains(html, "<code") || strings.Contains(html, "<h") || len(html) > 250 {
		t.Errorf("got %s", html)
	}
}

func TestSitesAreKnownByName(t *testing.T) {
	for said, want := range map[string]string{
		"Wikipedia": "wikipedia.org", "you tube": "youtube.com", "wikipidia": "wikipedia.org", "Google Maps": "maps.google.com",
		"read it": "", "settings": "", "news": "", "mail": "", "pod bay doors": "", "second result": "",
	} {
		if got, _ := siteNamed(said); got != want {
			t.Errorf("%q is %q, want %q", said, got, want)
		}
	}
}

func TestAddressesAreToldFromOtherWords(t *testing.T) {
	for said, want := range map[string]string{
		"example dot com": "https://example.com/", "Example. Com": "https://example.com/", "the verge.com": "https://theverge.com/",
		"example dot co dot uk slash help": "https://example.co.uk/help", "https://example.com/Watch?v=Ab": "https://example.com/Watch?v=Ab",
		"localhost:3000": "http://localhost:3000/", "127.0.0.1:8080/a": "http://127.0.0.1:8080/a",
		"report.pdf": "", "3.5": "", "and/or": "", "settings on example.com": "", "example.com settings": "", "ada@example.com": "", "news": "",
	} {
		var got string
		if address, ok := tools.SpokenAddress(said); ok {
			got = address.String()
		}
		if got != want {
			t.Errorf("%q is %q, want %q", said, got, want)
		}
	}
}
