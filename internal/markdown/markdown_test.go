package markdown

import (
	"strings"
	"testing"
)

func TestHTML(t *testing.T) {
	for text, want := range map[string]string{
		"**Tuesday** 🎉":                       "<p><strong>Tuesday</strong> 🎉</p>",
		"<script>alert(1)</script>":           "<p>&lt;script&gt;alert(1)&lt;/script&gt;</p>",
		"a <img src=x onerror=y> b":           "<p>a &lt;img src=x onerror=y&gt; b</p>",
		"![x](https://a.example/?secret)":     "<p></p>",
		"[go](javascript:alert(1))":           "<p>go</p>",
		"[go](chrome-extension://id/options)": "<p>go</p>",
		"[go](/options/index.html)":           "<p>go</p>",
		"[go](https://a.example/)":            `<p><a href="https://a.example/" rel="noreferrer noopener" target="_blank">go</a></p>`,
	} {
		if got := strings.TrimSpace(HTML(text)); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}
