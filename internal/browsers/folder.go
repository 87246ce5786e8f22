package browsers

import (
	"context"
	"runtime"
	"time"
)

// OpenFolder shows a folder, given by its absolute path, in the system's file manager.
func OpenFolder(ctx context.Context, path string) error {
	if err := checkDisplay(runtime.GOOS); err != nil {
		return err
	}
	p, err := start("The file manager", append(urlOpener(runtime.GOOS), path))
	if err != nil {
		return err
	}
	defer p.forget()
	select {
	case err = <-p.exited:
		if err != nil {
			return p.failure(err)
		}
	case <-time.After(3 * time.Second): // xdg-open may last as long as the file manager
	case <-ctx.Done():
	}
	return ctx.Err()
}
