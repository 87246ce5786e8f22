package faults

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/serviceworker"
	"github.com/chromedp/chromedp"
)

// A victim is a part that can be killed.
type victim struct {
	name string
	kill func(*desk)
}

var (
	host     = victim{"host", func(d *desk) { d.signal(syscall.SIGKILL, d.hostID()) }}
	worker   = victim{"worker", (*desk).stopWorker}
	document = victim{"document", func(d *desk) { d.inside.Eval("chrome.offscreen.closeDocument()", nil) }}

	victims = []victim{host, worker, document}
)

func (d *desk) stopWorker() {
	for _, command := range []cdp.Command[cdp.Empty, cdp.Empty]{serviceworker.Enable, serviceworker.StopAllWorkers, serviceworker.Disable} {
		_, err := chromedp.Call(d.inside.Context, command, cdp.Empty{})
		d.must(err)
	}
}

// extensionIDs returns the processes in which this desk's browser runs extensions.
func (d *desk) extensionIDs() []int { return d.startedWith("--extension-process") }

func (d *desk) startedWith(argument string) (ids []int) {
	for _, id := range d.processes() {
		if command, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", id)); strings.Contains(string(command), argument) {
			ids = append(ids, id)
		}
	}
	return ids
}

var greeting = regexp.MustCompile(`"extension connected" pid=(\d+)`)

// hostID returns the process that this desk's browser last started.
func (d *desk) hostID() int {
	greetings := greeting.FindAllStringSubmatch(d.product.Log(), -1)
	id, _ := strconv.Atoi(greetings[len(greetings)-1][1])
	return id
}

// processes returns this desk's browser and all that it has started.
func (d *desk) processes() []int {
	ids := []int{chromedp.FromContext(d.inside.Context).Browser.Process().Pid}
	for i := 0; i < len(ids); i++ {
		lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", ids[i]))
		for _, list := range lists {
			children, _ := os.ReadFile(list) // the thread may have ended
			for child := range strings.FieldsSeq(string(children)) {
				id, _ := strconv.Atoi(child)
				ids = append(ids, id)
			}
		}
	}
	return ids
}

func (d *desk) signal(signal syscall.Signal, ids ...int) {
	for _, id := range ids {
		if err := syscall.Kill(id, signal); err != nil && len(ids) == 1 { // of many, one may have just ended
			d.Fatal(err)
		}
	}
}
