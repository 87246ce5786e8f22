package audio

import (
	"errors"
	"fmt"
)

// errFormat is wrapped by every error that is about the audio's own bytes
// rather than about reading them.
var errFormat = errors.New("unreadable audio")

const (
	minRate     = 4000
	maxRate     = 192000
	maxChannels = 8
)

func formatError(format string, args ...any) error {
	return fmt.Errorf("%w: %s", errFormat, fmt.Sprintf(format, args...))
}

func (f Format) check() error {
	if f.Rate < minRate || f.Rate > maxRate {
		return formatError("its sample rate is %d Hz, outside %d to %d Hz", f.Rate, minRate, maxRate)
	}
	if f.Channels < 1 || f.Channels > maxChannels {
		return formatError("it has %d channels, outside 1 to %d", f.Channels, maxChannels)
	}
	return nil
}
