//go:build unix

package onnx

import (
	"debug/elf"
	"errors"
	"runtime"
	"unsafe"

	"github.com/ebitengine/purego"
)

func openLibrary(path string) (uintptr, error) {
	// The ELF loader maps a file that was cut short, then dies of SIGBUS. The
	// section table comes last, so a file that parses is whole.
	if runtime.GOOS != "darwin" {
		f, err := elf.Open(path)
		if err != nil {
			return 0, errors.New("it is not a whole shared library")
		}
		f.Close()
	}
	return purego.Dlopen(path, purego.RTLD_NOW|purego.RTLD_LOCAL)
}

func closeLibrary(lib uintptr) { _ = purego.Dlclose(lib) }

func findSymbol(lib uintptr, name string) (uintptr, error) { return purego.Dlsym(lib, name) }

func nativePath(path string) (unsafe.Pointer, error) { return unsafe.Pointer(cString(path)), nil }
