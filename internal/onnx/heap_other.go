//go:build !linux

package onnx

// Other systems' allocators return large blocks without being asked.

func tuneHeap() {}

func trimHeap() {}
