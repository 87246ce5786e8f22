//go:build !linux

package ollamatest

import "os/exec"

func endWithParent(*exec.Cmd) {}
