package terminal

import (
	"fmt"
	"time"
)

// Countdown shows the time left on one line of a terminal, until the function that it returns is called.
func (c Console) Countdown(label string, end time.Time) (stop func()) {
	if !c.Interactive() {
		c.Warn("%s", label)
		return func() {}
	}
	quit, done := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(done)
		for {
			left := max(0, int(time.Until(end).Round(time.Second).Seconds()))
			_, _ = fmt.Fprintf(c.Err, "\r%s %2d:%02d left ", label, left/60, left%60)
			select {
			case <-time.After(time.Second):
			case <-quit:
				c.Warn("")
				return
			}
		}
	}()
	return func() {
		close(quit)
		<-done
	}
}
