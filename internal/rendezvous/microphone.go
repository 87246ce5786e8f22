package rendezvous

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/gofrs/flock"
)

// ErrMicrophoneBusy means that another holder has not released the microphone.
var ErrMicrophoneBusy = errors.New("VoiceAgent is already listening in another browser or terminal. Stop it there first.")

// TakeMicrophone claims the microphone, without waiting, until release is
// called or the process ends, however it ends. Release may be called twice.
func TakeMicrophone(home string) (release func(), err error) {
	if err := makeRunDir(home); err != nil {
		return nil, fmt.Errorf("claiming the microphone: %w", err)
	}
	lock := flock.New(filepath.Join(runDir(home), "microphone.lock"))
	taken, err := lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("claiming the microphone: %w", err)
	}
	if !taken {
		return nil, ErrMicrophoneBusy
	}
	return func() { _ = lock.Close() }, nil
}
