//go:build !cgo

package sound

import "errors"

// Open fails: reaching the system's sound devices takes cgo.
func Open(Options) (*Device, error) {
	return nil, errors.New("this build cannot use the microphone or speaker because it was made without cgo; " +
		"install a C compiler and build again with CGO_ENABLED=1, or give a recording with --in")
}
