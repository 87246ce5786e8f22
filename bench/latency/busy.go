package main

import "time"

// maxTimeLost is the share above which a run gets a warning.
const maxTimeLost = 0.02

// watchLoad returns a function that tells what share of the time since was lost
// to timers firing late. On a busy machine the peers, whose every frame crosses
// several threads, fall behind sooner than the product does, so no ratio is fair.
func watchLoad() (stop func() float64) {
	const nap, ordinary = 20 * time.Millisecond, 2 * time.Millisecond
	start, share := time.Now(), make(chan float64)
	go func() {
		var lost time.Duration
		for {
			before := time.Now()
			select {
			case share <- lost.Seconds() / time.Since(start).Seconds():
				return
			case <-time.After(nap):
				lost += max(0, time.Since(before)-nap-ordinary)
			}
		}
	}()
	return func() float64 { return <-share }
}
