package onnx

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

func openLibrary(path string) (uintptr, error) {
	// Its own imports come from its folder or the system's, never the current one.
	lib, err := windows.LoadLibraryEx(path, 0, windows.LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR|windows.LOAD_LIBRARY_SEARCH_DEFAULT_DIRS)
	return uintptr(lib), err
}

func closeLibrary(lib uintptr) { _ = windows.FreeLibrary(windows.Handle(lib)) }

func findSymbol(lib uintptr, name string) (uintptr, error) {
	return windows.GetProcAddress(windows.Handle(lib), name)
}

func nativePath(path string) (unsafe.Pointer, error) {
	wide, err := windows.UTF16PtrFromString(path)
	return unsafe.Pointer(wide), err
}
