package browsers

import (
	"context"
	"errors"
	"net/url"
	"runtime"
	"time"
)

const maxAddress = 8000 // bytes

// OpenURL shows an http or https address in the default browser, whichever
// that is. After an error the caller should print the address.
func OpenURL(ctx context.Context, address string) error {
	parsed, err := url.Parse(address)
	if err != nil || len(address) > maxAddress || parsed.Host == "" || parsed.Scheme != "http" && parsed.Scheme != "https" {
		return errors.New("Only an http or https address of up to 8000 bytes can be opened.")
	}
	if err := checkDisplay(runtime.GOOS); err != nil {
		return err
	}
	p, err := start("The default browser", append(urlOpener(runtime.GOOS), parsed.String()))
	if err == nil {
		defer p.forget()
		select {
		case err = <-p.exited:
			if err != nil {
				err = p.failure(err)
			}
		case <-time.After(3 * time.Second): // xdg-open may last as long as the browser
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	if err == nil {
		return nil
	}
	// A desktop may have a browser, but no opener or no default.
	if b, none := choose(Find(), ""); none == nil {
		return b.Open(ctx, parsed.String(), "")
	}
	return err
}

// urlOpener returns a command that takes an address without a shell reading it.
func urlOpener(goos string) []string {
	switch goos {
	case "darwin":
		return []string{"/usr/bin/open"}
	case "windows":
		return []string{"rundll32", "url.dll,FileProtocolHandler"}
	default:
		return []string{"xdg-open"}
	}
}
