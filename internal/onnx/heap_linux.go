package onnx

import (
	"sync"

	"github.com/ebitengine/purego"
)

// tuneHeap has glibc map large tensors on their own. Left to itself it packs
// them into its heap, whose holes add a third to the peak of a long sentence.
func tuneHeap() {
	const trimThreshold, mmapThreshold = -1, -3 // from malloc.h
	address, err := purego.Dlsym(purego.RTLD_DEFAULT, "mallopt")
	if err != nil {
		return // another C library
	}
	var mallopt func(parameter, value int32) int32
	purego.RegisterFunc(&mallopt, address)
	mallopt(mmapThreshold, 4<<20)
	mallopt(trimThreshold, 64<<20) // not in mid-run: trimHeap follows it
}

var mallocTrim = sync.OnceValue(func() uintptr {
	address, _ := purego.Dlsym(purego.RTLD_DEFAULT, "malloc_trim")
	return address
})

// trimHeap returns freed C memory to the system.
func trimHeap() {
	if address := mallocTrim(); address != 0 {
		purego.SyscallN(address, 0)
	}
}
