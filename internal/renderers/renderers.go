// Package renderers finds the browser process that a new frame was given, and
// reads its memory. A browser tells an extension neither, and sets no limit on
// a worker's buffers short of the machine's own.
package renderers

import (
	"context"
	"strings"

	"github.com/shirou/gopsutil/v4/process"
)

// A Set is some processes, each with the memory that it had when it was found.
type Set map[*process.Process]int64

// Mark is how many bytes a frame takes and gives back to show which process is its own.
const Mark = 32 << 20

// Find returns the renderers whose memory rises with fill and falls with free,
// each by about [Mark]. When they started would not tell the frame's from a new
// tab's, or from another program's. If none does both, it returns them all.
func Find(ctx context.Context, fill, free func() error) (Set, error) {
	all := list(ctx)
	if err := fill(); err != nil {
		return nil, err
	}
	peaks := Set{}
	for p, first := range all {
		if now := memoryOf(ctx, p); now-first > Mark/2 {
			peaks[p] = now
		}
	}
	if err := free(); err != nil {
		return nil, err
	}
	found := Set{}
	for p, peak := range peaks {
		if now := memoryOf(ctx, p); now > 0 && peak-now > Mark/2 {
			found[p] = now
		}
	}
	if len(found) == 0 {
		return all, nil
	}
	return found, nil
}

// list is empty where processes cannot be listed.
func list(ctx context.Context) Set {
	pids, _ := process.PidsWithContext(ctx)
	set := Set{}
	for _, pid := range pids {
		p := &process.Process{Pid: pid}
		if command, err := p.CmdlineWithContext(ctx); err == nil && strings.Contains(command, "--type=renderer") {
			if memory := memoryOf(ctx, p); memory > 0 {
				set[p] = memory
			}
		}
	}
	return set
}

// Growth returns the most bytes that any of the processes has gained, and whether all have ended.
func (s Set) Growth(ctx context.Context) (most int64, ended bool) {
	ended = len(s) > 0
	for p, first := range s {
		now := memoryOf(ctx, p)
		most, ended = max(most, now-first), ended && now == 0
	}
	return most, ended
}

// memoryOf returns zero for a process that has ended.
func memoryOf(ctx context.Context, p *process.Process) int64 {
	memory, err := p.MemoryInfoWithContext(ctx)
	if err != nil {
		return 0
	}
	return int64(memory.RSS)
}
