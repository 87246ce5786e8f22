package onnx

import (
	"errors"
	"fmt"
	"unsafe"
)

// A Tensor is an array in the library's memory. Its owner must close it.
type Tensor struct {
	runtime *Runtime
	value   handle
}

// Floats returns a tensor that holds a copy of data.
func (r *Runtime) Floats(data []float32, shape ...int) (*Tensor, error) {
	return newTensor(r, typeFloat32, data, shape)
}

// Ints returns a tensor that holds a copy of data.
func (r *Runtime) Ints(data []int64, shape ...int) (*Tensor, error) {
	return newTensor(r, typeInt64, data, shape)
}

func newTensor[T any](r *Runtime, element int32, data []T, shape []int) (*Tensor, error) {
	dims, count := make([]int64, len(shape)), 1
	for i, n := range shape {
		dims[i] = int64(n)
		count *= n
	}
	if count != len(data) {
		return nil, fmt.Errorf("%d values do not fill the shape %v", len(data), shape)
	}
	t := &Tensor{runtime: r}
	if err := r.check(r.api.createTensor(r.allocator, unsafe.SliceData(dims), uintptr(len(dims)), element, &t.value)); err != nil {
		return nil, err
	}
	var memory unsafe.Pointer
	if err := r.check(r.api.getTensorData(t.value, &memory)); err != nil {
		t.Close()
		return nil, err
	}
	copy(unsafe.Slice((*T)(memory), count), data)
	return t, nil
}

// AppendFloats appends the tensor's values to dst.
func (t *Tensor) AppendFloats(dst []float32) ([]float32, error) {
	r := t.runtime
	var (
		info    handle
		element int32
		count   uintptr
		memory  unsafe.Pointer
	)
	if err := r.check(r.api.getTensorInfo(t.value, &info)); err != nil {
		return dst, err
	}
	defer r.api.releaseInfo(info)
	if err := errors.Join(
		r.check(r.api.getElementType(info, &element)),
		r.check(r.api.getElementCount(info, &count)),
		r.check(r.api.getTensorData(t.value, &memory)),
	); err != nil {
		return dst, err
	}
	if element != typeFloat32 {
		return dst, errors.New("the tensor does not hold 32-bit floats")
	}
	return append(dst, unsafe.Slice((*float32)(memory), count)...), nil
}

// Close frees the tensor. It does nothing to a nil or closed one.
func (t *Tensor) Close() {
	if t != nil && t.value != 0 {
		t.runtime.api.releaseValue(t.value)
		t.value = 0
	}
}

// Tensors are the inputs or outputs of a run, by name.
type Tensors map[string]*Tensor

// Set puts t under name and closes the tensor that was there.
func (ts Tensors) Set(name string, t *Tensor) {
	ts[name].Close()
	ts[name] = t
}

// Close frees them all.
func (ts Tensors) Close() {
	for _, t := range ts {
		t.Close()
	}
}
