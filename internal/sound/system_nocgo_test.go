//go:build !cgo

package sound

import (
	"strings"
	"testing"
)

func TestOpenSaysThatItNeedsCgo(t *testing.T) {
	if _, err := Open(Options{}); err == nil || !strings.Contains(err.Error(), "CGO_ENABLED=1") {
		t.Errorf("got %v, want advice", err)
	}
}
