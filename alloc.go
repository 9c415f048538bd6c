package mpi

import (
	"math"

	"github.com/gorun-mpi/mpi/internal/datatype"
)

// Alloc returns n zero elements in memory that the ranks of this host share, so
// long messages from it need neither the kernel nor a second copy. If they also
// arrive in such memory, each rank copies half. Ordinary slices work everywhere too.
//
// The garbage collector does not manage this memory, and the race detector does
// not watch it. It is the caller's until [Free].
func Alloc[T any](c *Comm, n int) ([]T, error) {
	b, err := bufferOf[T](nil)
	if err != nil {
		return nil, callError("Alloc", err)
	}
	if n < 0 || n > math.MaxInt/b.Type.Size {
		return nil, callError("Alloc", invalid("no slice has %d elements of %d bytes", n, b.Type.Size))
	}
	memory, err := c.member.Heap.Alloc(n * b.Type.Size)
	if err != nil {
		return nil, callError("Alloc", err)
	}
	return datatype.Elements[T](memory), nil
}

// Free releases a slice that [Alloc] returned, which no operation may be using.
func Free[T any](c *Comm, buf []T) error {
	if err := c.member.Heap.Free(datatype.Bytes(buf[:cap(buf)])); err != nil {
		return callError("Free", invalid("%v", err))
	}
	return nil
}
