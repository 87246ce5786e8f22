//go:build !windows

package install

func userRegistry() registry { return nil }
