package main

import (
	"bytes"
	"fmt"
	"html"
	"math"
)

// A panel is a group of bars.
type panel struct {
	title string
	bars  []bar
}

type bar struct{ scenario, contestant, label string }

var panels = []panel{
	{"Plain question", []bar{
		{"draft", ours, ", drafting"}, {"plain", ours, ""}, {"chromium", ours, ", in Chromium"}, {"plain", pipecat, ""}, {"plain", liveKit, ""},
	}},
	{"Question about the page", []bar{{"page", ours, ""}, {"page", pipecat, ""}, {"page", liveKit, ""}}},
	{"Local listening and speaking", []bar{{"local", ours, ""}, {"local", pipecat, ""}}},
	{"Question with a pause in it", []bar{{"draft-pauses", ours, ", drafting"}, {"pauses", ours, ""}, {"pauses", pipecat, ""}, {"pauses", liveKit, ""}}},
	{"Interruption: start of speech to a quiet speaker", []bar{{"interrupt", ours, ", in Chromium"}, {"interrupt", pipecat, ""}, {"interrupt", liveKit, ""}}},
}

// The plot's layout, in pixels.
const (
	plotWidth, margin = 820, 16
	barsLeft          = 200
	barsWidth         = 370
	rowHeight         = 22
	plotTop           = 76
)

// It has a background of its own, since a page's theme may differ from the system's.
const plotStyle = `svg { font: 13px system-ui, sans-serif; fill: #1f2328 }
.paper { fill: #fff } .soft { fill: #59636e } .strong { font-weight: 600 } .number { text-anchor: end }
.ours { fill: #0969da } .peer { fill: #9aa4af } .grid { stroke: #d8dee4 } .tail { stroke: #59636e; fill: none }
@media (prefers-color-scheme: dark) {
  svg { fill: #f0f6fc } .paper { fill: #0d1117 } .soft { fill: #9198a1 }
  .ours { fill: #4493f8 } .peer { fill: #656c76 } .grid { stroke: #2f353d } .tail { stroke: #9198a1 }
}`

type canvas struct {
	bytes.Buffer
	seconds float64 // at the right end of the bars
	y       int
}

// plot draws each run's median and 95th percentile as SVG, beside what they cost.
func (all results) plot() []byte {
	c := canvas{seconds: 1, y: plotTop}
	for _, r := range all {
		if len(r.times()) > 0 {
			c.seconds = max(c.seconds, math.Ceil(r.quantile(0.95)/1000))
		}
	}
	c.text(margin, 28, "strong", "From the end of speech to the first audio of the answer")
	c.text(margin, 48, "soft", "Bars are medians, and lines reach the 95th percentile. Shorter is better.")
	c.columns(plotTop-6, "soft", "median", "p95", "cut off", "requests")
	for _, p := range panels {
		c.panel(p, all)
	}
	for s := 0.0; s <= c.seconds; s++ {
		c.text(c.x(1000*s)-4, c.y+8, "soft", fmt.Sprintf("%.0f s", s))
	}
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" width="%[1]d" role="img">
<title>Time to answer and to fall silent: VoiceAgent, Pipecat and LiveKit Agents</title>
<style>%[3]s</style>
<rect class="paper" width="100%%" height="100%%" rx="8"/>
%s</svg>
`, plotWidth, c.y+8+margin, plotStyle, c.Bytes())
}

func (c *canvas) panel(p panel, all results) {
	titled := false
	for _, b := range p.bars {
		r := all.find(b.scenario, b.contestant)
		if r == nil || len(r.times()) == 0 {
			continue
		}
		if !titled {
			c.text(margin, c.y+15, "strong", p.title)
			c.y, titled = c.y+rowHeight, true
		}
		c.bar(r, b.label)
		c.y += rowHeight
	}
	if titled {
		c.y += rowHeight / 2
	}
}

func (c *canvas) bar(r *result, label string) {
	for s := 0.0; s <= c.seconds; s++ {
		fmt.Fprintf(c, `<path class="grid" d="M%d.5 %dv%d"/>`, c.x(1000*s), c.y, rowHeight)
	}
	class, median, tail := "peer", c.x(r.median()), c.x(r.quantile(0.95))
	if r.Contestant == ours {
		class = "ours"
	}
	fmt.Fprintf(c, "\n"+`<rect class="%s" x="%d" y="%d" width="%d" height="14" rx="2"/>`, class, barsLeft, c.y+4, median-barsLeft)
	fmt.Fprintf(c, `<path class="tail" d="M%d %dH%dm0 -4v8"/>`+"\n", median, c.y+11, tail)
	c.text(margin, c.y+15, "", r.title()+label)
	cells := []string{fmt.Sprintf("%.2f s", r.median()/1000), fmt.Sprintf("%.2f s", r.quantile(0.95)/1000)}
	if r.Scenario != "interrupt" {
		cells = append(cells, fmt.Sprintf("%.0f%%", 100*r.cutOffRate()), fmt.Sprintf("%+.0f%%", 100*r.extraRequests()))
	}
	c.columns(c.y+15, "", cells...)
}

func (c *canvas) x(ms float64) int { return barsLeft + int(max(0, ms)/1000/c.seconds*barsWidth) }

func (c *canvas) columns(y int, class string, cells ...string) {
	rights := []int{632, 686, 738, plotWidth - margin}
	for i, cell := range cells {
		c.text(rights[i], y, "number "+class, cell)
	}
}

func (c *canvas) text(x, y int, class, text string) {
	fmt.Fprintf(c, `<text x="%d" y="%d" class="%s">%s</text>`+"\n", x, y, class, html.EscapeString(text))
}
