package onnx

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/ebitengine/purego"
)

// MinVersion is the oldest release of the library that this package can use.
const MinVersion = "1.20"

// apiVersion is the minor number of MinVersion. The table of functions only
// grows, so every later release serves it too.
const apiVersion = 20

// Values of the C enumerations.
const (
	logFatalOnly = 4
	typeFloat32  = 1
	typeInt64    = 7
)

type (
	handle uintptr // an object that the library owns
	status uintptr // an OrtStatus; zero is success
)

// api is the part of OrtApi, from onnxruntime_c_api.h, that this package calls.
type api struct {
	getErrorMessage        func(status) string
	releaseStatus          func(status)
	createEnv              func(level int32, name string, out *handle) status
	disableTelemetryEvents func(env handle) status
	getDefaultAllocator    func(out *handle) status

	createSessionOptions  func(out *handle) status
	disableMemPattern     func(options handle) status
	disableCPUMemArena    func(options handle) status
	setIntraOpNumThreads  func(options handle, threads int32) status
	addSessionConfigEntry func(options handle, key, value string) status
	releaseSessionOptions func(handle)

	createSession  func(env handle, path unsafe.Pointer, options handle, out *handle) status
	run            func(session, options handle, inNames **byte, in *handle, nIn uintptr, outNames **byte, nOut uintptr, out *handle) status
	releaseSession func(handle)

	createRunOptions  func(out *handle) status
	terminate         func(options handle) status
	releaseRunOptions func(handle)

	createTensor    func(allocator handle, shape *int64, rank uintptr, element int32, out *handle) status
	getTensorData   func(value handle, out *unsafe.Pointer) status
	getTensorInfo   func(value handle, out *handle) status
	getElementType  func(info handle, out *int32) status
	getElementCount func(info handle, out *uintptr) status
	releaseInfo     func(handle)
	releaseValue    func(handle)
}

// slots maps a position in OrtApi to the field that it fills.
func (a *api) slots() map[int]any {
	return map[int]any{
		2:   &a.getErrorMessage,
		3:   &a.createEnv,
		6:   &a.disableTelemetryEvents,
		7:   &a.createSession,
		9:   &a.run,
		10:  &a.createSessionOptions,
		17:  &a.disableMemPattern,
		19:  &a.disableCPUMemArena,
		24:  &a.setIntraOpNumThreads,
		39:  &a.createRunOptions,
		46:  &a.terminate,
		48:  &a.createTensor,
		51:  &a.getTensorData,
		60:  &a.getElementType,
		64:  &a.getElementCount,
		65:  &a.getTensorInfo,
		78:  &a.getDefaultAllocator,
		93:  &a.releaseStatus,
		95:  &a.releaseSession,
		96:  &a.releaseValue,
		97:  &a.releaseRunOptions,
		99:  &a.releaseInfo,
		100: &a.releaseSessionOptions,
		130: &a.addSessionConfigEntry,
	}
}

// bind reads the table of functions out of a loaded library.
func bind(lib uintptr) (*api, error) {
	entry, err := findSymbol(lib, "OrtGetApiBase")
	if err != nil {
		return nil, errors.New("is not ONNX Runtime")
	}
	var (
		getBase    func() unsafe.Pointer
		getTable   func(version uint32) unsafe.Pointer
		getVersion func() string
	)
	purego.RegisterFunc(&getBase, entry)
	base := getBase()
	purego.RegisterFunc(&getTable, slot(base, 0))
	purego.RegisterFunc(&getVersion, slot(base, 1))

	// An old library prints a complaint when asked for a table that it lacks.
	var table unsafe.Pointer
	if recentEnough(getVersion()) {
		table = getTable(apiVersion)
	}
	if table == nil {
		return nil, fmt.Errorf("is version %s, and %s or later is needed", getVersion(), MinVersion)
	}
	a := new(api)
	for i, field := range a.slots() {
		purego.RegisterFunc(field, slot(table, i))
	}
	return a, nil
}

func slot(table unsafe.Pointer, i int) uintptr {
	return unsafe.Slice((*uintptr)(table), i+1)[i]
}

func recentEnough(version string) bool {
	var major, minor int
	_, err := fmt.Sscanf(version, "%d.%d", &major, &minor)
	return err == nil && (major > 1 || major == 1 && minor >= apiVersion)
}

// cString returns s with a final zero byte.
func cString(s string) *byte {
	return &append([]byte(s), 0)[0]
}
