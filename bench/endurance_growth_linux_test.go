package bench

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/voiceagent/voiceagent/internal/config"
	"github.com/voiceagent/voiceagent/internal/control"
	"github.com/voiceagent/voiceagent/internal/protocol"
)

// parts is how many stretches of a run are compared.
const parts = 6

// A reading is taken while the agent listens, after each exchange.
type reading struct {
	pid                      int     // of the host
	resident, heap, renderer float64 // in megabytes
	goroutines, files        float64
	delay                    float64 // in milliseconds, or zero
}

const extensionSlack = 20 // megabytes

// gauges are the figures that must stay flat, and by how much each may still rise.
var gauges = []struct {
	name, unit string
	slack      float64
	of         func(reading) float64
}{
	{"Host, resident MB", "MB-resident", 5, func(r reading) float64 { return r.resident }},
	{"Host, heap MB", "MB-heap", 2, func(r reading) float64 { return r.heap }},
	{"Host, goroutines", "goroutines", 5, func(r reading) float64 { return r.goroutines }},
	{"Host, open files", "files", 3, func(r reading) float64 { return r.files }},
	{"Extension, resident MB", "MB-extension", extensionSlack, func(r reading) float64 { return r.renderer }},
	{"Speech to sound, ms", "ms-delay", 50, func(r reading) float64 { return r.delay }},
}

func (c *conversation) read(delay time.Duration) reading {
	vitals, err := control.Call(c.b.Context(), config.Home(c.product.Home), protocol.HostVitals, protocol.None{})
	if err != nil {
		c.b.Fatal(err)
	}
	files, err := os.ReadDir(fmt.Sprintf("/proc/%d/fd", vitals.PID))
	if err != nil {
		c.b.Fatal(err)
	}
	return reading{
		pid: vitals.PID, resident: memory(c.b, strconv.Itoa(vitals.PID), "VmRSS"), heap: float64(vitals.HeapBytes) / 1e6,
		goroutines: float64(vitals.Goroutines), files: float64(len(files)),
		renderer: memory(c.b, c.renderer, "VmRSS"), delay: float64(delay.Milliseconds()),
	}
}

// judgeGrowth prints each gauge's median over each sixth of the readings, and holds
// the last to the second. In the first, code is still being paged in and caches fill.
func judgeGrowth(b *testing.B, readings []reading) {
	if readings[0].pid != readings[len(readings)-1].pid {
		b.Error("the host was started again on the way")
	}
	fmt.Print("| Median in each sixth | 1 | 2 | 3 | 4 | 5 | 6 | From 2 to 6 | Allowed |\n|---|---|---|---|---|---|---|---|---|\n")
	for _, gauge := range gauges {
		var medians [parts]float64
		fmt.Print("| ", gauge.name)
		for i := range parts {
			var values []float64
			for _, r := range readings[i*len(readings)/parts : (i+1)*len(readings)/parts] {
				if value := gauge.of(r); value > 0 {
					values = append(values, value)
				}
			}
			if slices.Sort(values); len(values) > 0 {
				medians[i] = values[len(values)/2]
			}
			fmt.Printf(" | %.1f", medians[i])
		}
		early, late := medians[1], medians[parts-1]
		fmt.Printf(" | %+.1f | %.0f |\n", late-early, gauge.slack)
		b.ReportMetric(late-early, gauge.unit+"-growth")
		if early == 0 || late == 0 {
			b.Errorf("%s: the run was too short to measure it", gauge.name)
		} else if late-early > gauge.slack {
			b.Errorf("%s rose from %.1f to %.1f", gauge.name, early, late)
		}
	}
}
