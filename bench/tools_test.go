package bench

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/voiceagent/voiceagent/internal/producttest"
)

// A driver takes one step. It returns the tool's reply, and the snapshot that the reply links to, if any.
type driver func(do, ref, value string) (reply, linked string)

// startOurs drives `voiceagent tool`, so every time includes starting that process.
func startOurs(b *testing.B) driver {
	p := producttest.New(b)
	p.Browser(nil).Open("about:blank")
	return func(do, ref, value string) (string, string) {
		arguments, _ := json.Marshal(map[string]map[string]string{
			"navigate": {"url": value}, "snapshot": {}, "find": {"text": value},
			"click": {"ref": ref}, "type": {"ref": ref, "text": value}, "select": {"ref": ref, "value": value},
		}[do])
		var result struct{ Text string }
		if err := json.Unmarshal([]byte(p.Run("tool", do, string(arguments))), &result); err != nil {
			b.Fatal(err)
		}
		return result.Text, ""
	}
}

func refIn(text, control string) string {
	matches := regexp.MustCompile(regexp.QuoteMeta(control)+`(?: \[[^\]\n]*\])*? \[ref=(\w+)\]`).FindAllStringSubmatch(text, -1)
	if len(matches) == 0 {
		return ""
	}
	return matches[len(matches)-1][1]
}

// cost is what a task took.
type cost struct {
	bytes  int // every reply, and every snapshot that one links to
	frugal int // leaving out the linked snapshots that no later step needed
	clicks []time.Duration
}

// perform takes a task's steps, and asks for a snapshot only when it lacks what the next one needs.
func perform(b *testing.B, drive driver, origin string, steps []step, total *cost) {
	var seen, unread string
	take := func(do, ref, value string) {
		start := time.Now()
		reply, linked := drive(do, ref, value)
		if do == "click" {
			total.clicks = append(total.clicks, time.Since(start))
		}
		total.bytes, total.frugal = total.bytes+len(reply)+len(linked), total.frugal+len(reply)
		if seen += reply; linked != "" {
			unread = linked
		}
	}
	need := func(has func() bool) {
		if !has() {
			seen, total.frugal, unread = seen+unread, total.frugal+len(unread), ""
		}
		if !has() {
			take("snapshot", "", "")
		}
		if !has() {
			b.Fatalf("the task cannot go on after:\n%s", seen)
		}
	}
	for _, s := range steps {
		switch s.do {
		case "navigate":
			take(s.do, "", origin+s.value)
		case "read":
			need(func() bool { return strings.Contains(seen, s.value) })
		default:
			need(func() bool { return refIn(seen, s.control) != "" })
			ref := refIn(seen, s.control)
			if s.control == `button "Search"` || strings.HasPrefix(s.control, "link") {
				seen = "" // it leads to a new page
			}
			take(s.do, ref, s.value)
		}
	}
}

func median(times []time.Duration) float64 {
	return float64(slices.Sorted(slices.Values(times))[len(times)/2]) / float64(time.Millisecond)
}

var controlPattern = regexp.MustCompile(`\b(?:link|button|textbox|searchbox|checkbox|combobox) "[^"]+"`)

// BenchmarkTools compares the tab tools with Playwright MCP on the same pages.
func BenchmarkTools(b *testing.B) {
	origin, ours, theirs := serveSites(b), startOurs(b), startPlaywright(b)

	controls := 0
	for _, path := range []string{"/shop", "/item", "/profile", "/list", "/manual"} {
		outline, _ := ours("navigate", "", origin+path)
		_, snapshot := theirs("navigate", "", origin+path)
		counts := map[string]int{}
		for _, control := range controlPattern.FindAllString(snapshot, -1) {
			counts[control]++
			controls++
		}
		for control, n := range counts {
			if got := strings.Count(outline, control); got < n {
				b.Errorf("%s has %d of %s, and our snapshot %d", path, n, control, got)
			}
		}
	}

	var our, their cost
	for _, name := range slices.Sorted(maps.Keys(tasks)) {
		ourBefore, theirBefore := our.bytes, their.bytes
		perform(b, ours, origin, tasks[name], &our)
		perform(b, theirs, origin, tasks[name], &their)
		b.Logf("%s: %d bytes against %d", name, our.bytes-ourBefore, their.bytes-theirBefore)
	}
	bytes, click := float64(our.bytes)/float64(their.bytes), median(our.clicks)/median(their.clicks)
	b.Logf("all tasks: %d bytes against %d, or %d if unneeded snapshots go unread", our.bytes, their.bytes, their.frugal)
	b.Logf("median of %d clicks: %.0f ms against %.0f ms", len(our.clicks), median(our.clicks), median(their.clicks))

	small, large := timeTable(b, ours, origin, 500), timeTable(b, ours, origin, 5000)
	b.Logf("snapshot, find and click on 500 rows: %.0f ms; on 5,000: %.0f ms; Playwright MCP on 5,000: %.0f ms",
		small, large, timeTable(b, theirs, origin, 5000))

	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(controls), "controls")
	b.ReportMetric(bytes, "bytes-ratio")
	b.ReportMetric(click, "click-ratio")
	b.ReportMetric(large/small, "x-for-10x-rows")
	if bytes > 0.5 || click > 0.5 || large > 10*small {
		b.Errorf("a target is missed: bytes %.2f and click %.2f of at most 0.5, growth %.1f of at most 10", bytes, click, large/small)
	}
}

func timeTable(b *testing.B, drive driver, origin string, rows int) (milliseconds float64) {
	var times []time.Duration
	for range 3 {
		drive("navigate", "", fmt.Sprintf("%s/table?rows=%d", origin, rows))
		start, entry := time.Now(), fmt.Sprint("Entry ", rows*98/100)
		outline, _ := drive("snapshot", "", "")
		if found, _ := drive("find", "", entry); !strings.Contains(found, product(rows*98/100-1)) && !strings.Contains(found, `"`+entry+`"`) {
			b.Fatalf("%s was not found: %.500s", entry, found)
		}
		drive("click", refIn(outline, `button "Press"`), "")
		times = append(times, time.Since(start))
	}
	return median(times)
}
