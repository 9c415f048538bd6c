package mpi

import (
	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/mpool"
)

// programOwner tags the heap blocks that Alloc returns, so that only Free can release them.
const programOwner mpool.Owner = "mpi.Free"

// Alloc returns n zero elements in memory that the ranks of this host share, like MPI_Alloc_mem. A
// long message from this memory to a rank on the same host needs neither the kernel nor a second
// copy. If the receive buffer is from Alloc too, each of the two ranks copies half. Alloc is only
// an optimization: ordinary slices work everywhere.
//
// The garbage collector does not manage this memory, and the race detector does not watch it. The
// caller owns it until [Free].
func Alloc[T any](c *Comm, n int) ([]T, error) {
	if err := c.checkRuntime(); err != nil {
		return nil, callError("Alloc", err)
	}
	size, err := datatype.Of[T]().SizeOf(n)
	if err != nil {
		return nil, callError("Alloc", invalid("%v", err))
	}
	memory, err := c.runtime.Heap.AllocFor(programOwner, size)
	if err != nil {
		return nil, callError("Alloc", err)
	}
	return datatype.Elements[T](memory), nil
}

// Free releases a slice that [Alloc] returned. No operation may still be using it. The slice's
// length and capacity may have changed, but not its start.
//
// Any other slice gives [ErrInvalidArgument], as does memory that is bound to a segment or a window
// of package rma. Freeing a slice twice gives the same error, unless at least 16 other allocations
// have been freed in between and a new allocation has the same address.
func Free[T any](c *Comm, buf []T) error {
	if err := c.checkRuntime(); err != nil {
		return callError("Free", err)
	}
	memory := datatype.Bytes(buf[:cap(buf)])
	if c.runtime.Heap.Borrowed(memory) {
		return callError("Free", invalid("the memory is bound to a segment or a window: Unbind or Free that first"))
	}
	if err := c.runtime.Heap.FreeFor(programOwner, memory); err != nil {
		return callError("Free", invalid("%v", err))
	}
	return nil
}
