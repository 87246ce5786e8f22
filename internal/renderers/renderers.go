// Package renderers finds the browser process that a new frame was given, and
// reads its memory. A browser tells an extension neither, and sets no limit on
// a worker's buffers short of the machine's own.
package renderers

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/shirou/gopsutil/v4/process"
)

// A Set is some processes, each with the memory that it had when it was found.
type Set map[*process.Process]int64

// Started calls start, and returns the renderers that began meanwhile, with
// any that are left of the last frame's. If there are none, the frame has
// joined another that was there, and it returns them all.
func Started(ctx context.Context, last Set, start func() error) (Set, error) {
	// Where processes cannot be listed, the set is empty.
	before, _ := process.PidsWithContext(ctx)
	if err := start(); err != nil {
		return nil, err
	}
	after, _ := process.PidsWithContext(ctx)
	set := among(ctx, slices.DeleteFunc(after, func(pid int32) bool { return slices.Contains(before, pid) }))
	for p := range last {
		maps.Copy(set, among(ctx, []int32{p.Pid}))
	}
	if len(set) == 0 {
		set = among(ctx, before)
	}
	return set, nil
}

func among(ctx context.Context, pids []int32) Set {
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
