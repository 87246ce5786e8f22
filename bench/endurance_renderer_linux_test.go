package bench

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/systeminfo"
	"github.com/chromedp/cdproto/tracing"
	"github.com/chromedp/chromedp"
)

// findRenderer returns the process of the worker, the panel and the offscreen document. Any of the browser's own extensions is smaller.
func (c *conversation) findRenderer() (pid string) {
	all, err := chromedp.CallBrowser(c.panel.Context, systeminfo.GetProcessInfo, struct{}{})
	if err != nil {
		c.b.Fatal(err)
	}
	var largest float64
	for _, process := range all.ProcessInfo {
		id := strconv.FormatInt(process.ID, 10)
		command, _ := os.ReadFile("/proc/" + id + "/cmdline") // it may have ended
		if !strings.Contains(string(command), "--extension-process") {
			continue
		}
		if size := memory(c.b, id, "VmRSS"); size > largest {
			pid, largest = id, size
		}
	}
	if pid == "" {
		c.b.Fatal("the browser has no process for extensions")
	}
	return pid
}

// retained returns the extension's own memory, in megabytes, once its garbage is collected.
// A dump of memory is what reaches every thread's collector, the audio's included.
func (c *conversation) retained() float64 {
	ctx := c.panel.Context
	check := func(_ any, err error) {
		if err != nil {
			c.b.Fatal(err)
		}
	}
	check(chromedp.CallBrowser(ctx, tracing.Start, tracing.StartParams{
		TransferMode: tracing.StartTransferModeReturnAsStream, // which is never read
		TraceConfig: &tracing.TraceConfig{
			IncludedCategories: []string{"disabled-by-default-memory-infra"}, ExcludedCategories: []string{"*"},
			MemoryDumpConfig: tracing.MemoryDumpConfig{"triggers": []any{}},
		},
	}))
	for range 2 { // the first frees what holds the rest
		check(chromedp.CallBrowser(ctx, tracing.RequestMemoryDump, tracing.RequestMemoryDumpParams{
			Deterministic: new(true), LevelOfDetail: tracing.MemoryDumpLevelOfDetailLight,
		}))
		time.Sleep(5 * time.Second) // for freed pages to go back to the system
	}
	check(chromedp.CallBrowser(ctx, tracing.End, cdp.Empty{}))
	return memory(c.b, c.renderer, "RssAnon")
}

// judgeRetained tells a leak from garbage that the browser has not yet seen fit to collect.
func judgeRetained(b *testing.B, early, late float64) {
	fmt.Printf("After a forced collection the extension held %.1f MB at the end of the first sixth, and %.1f MB at the end.\n", early, late)
	b.ReportMetric(late-early, "MB-retained-growth")
	if late-early > extensionSlack {
		b.Errorf("the extension kept %.1f MB more", late-early)
	}
}
