package binding

import (
	"math"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/gorun-mpi/mpi/libmpi/internal/abi"
	"github.com/gorun-mpi/mpi/libmpi/internal/typemap"
)

// C's pointers stay numbers until they are used. Go takes a small one, such as MPI_STATUS_IGNORE, for a
// sign of corruption.

// inPlace and automatic are MPI_IN_PLACE and MPI_BUFFER_AUTOMATIC.
const (
	inPlace   = ^uintptr(^abi.IN_PLACE)
	automatic = ^uintptr(^abi.BUFFER_AUTOMATIC)
)

// lowestAddress is the end of the page at zero, where no program has memory.
const lowestAddress = 4096

// at returns an address as a pointer.
func at[T any](address uintptr) *T { return *(**T)(unsafe.Pointer(&address)) }

// addressOf returns the address of memory that is C's, or on Go's heap, where nothing moves.
func addressOf(memory []byte) uintptr { return addressOfValue(unsafe.SliceData(memory)) }

func addressOfValue[T any](value *T) uintptr { return uintptr(unsafe.Pointer(value)) }

// An out is where an integer result goes: an int, or if wide an MPI_Count or the like.
type out struct {
	address uintptr
	wide    bool
}

// set stores n, or MPI_UNDEFINED if it does not fit.
func (o out) set(n int) {
	switch {
	case o.wide:
		*at[int](o.address) = n
	case n > math.MaxInt32:
		*at[int32](o.address) = abi.UNDEFINED
	default:
		*at[int32](o.address) = int32(n)
	}
}

func (o out) setBool(b bool) { o.set(boolToInt(b)) }

// get returns the value of an argument that is also a result.
func (o out) get() int { return array(o).get(0) }

func boolToInt(b bool) int {
	if b {
		return 1
	}
	return 0
}

// An array is one of integers, whose length the caller knows. It may be NULL.
type array out

func (a array) element(i int) out {
	if a.wide {
		return out{a.address + 8*uintptr(i), true}
	}
	return out{a.address + 4*uintptr(i), false}
}

func (a array) get(i int) int {
	if a.wide {
		return *at[int](a.element(i).address)
	}
	return int(*at[int32](a.element(i).address))
}

// check returns an error unless the array of that name can have n elements.
func (a array) check(name string, n int) error {
	switch {
	case n < 0:
		return errorf(abi.ERR_ARG, "the length of %s is %d: it must be 0 or more", name, n)
	case n > 0 && a.address == 0:
		return errNull(name)
	}
	return nil
}

// read returns a copy of the first n elements.
func (a array) read(name string, n int) ([]int, error) {
	if err := a.check(name, n); err != nil {
		return nil, err
	}
	values := make([]int, n)
	for i := range values {
		values[i] = a.get(i)
	}
	return values, nil
}

// write stores as many of the values as there is room for.
func (a array) write(name string, room int, values []int) error {
	n := min(room, len(values))
	if err := a.check(name, n); err != nil {
		return err
	}
	for i, value := range values[:n] {
		a.element(i).set(value)
	}
	return nil
}

func cString(address uintptr) string { return unix.BytePtrToString(at[byte](address)) }

// An outText is where a string result goes.
type outText uintptr

// set stores as much of s as fits in room bytes with its terminator, and returns that length.
func (t outText) set(s string, room int) int {
	n := min(len(s), room-1)
	copy(typemap.Bytes(uintptr(t), n+1), s[:n]+"\x00")
	return n
}
