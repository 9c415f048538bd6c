package mpi

import (
	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/mpool"
)

// programOwner owns the memory that Alloc returns.
const programOwner mpool.Owner = "mpi.Free"

// Alloc returns n zero elements in memory that the ranks of this host share, so
// long messages from it need neither the kernel nor a second copy. If they also
// arrive in such memory, each rank copies half. Ordinary slices work everywhere too.
//
// The garbage collector does not manage this memory, and the race detector does
// not watch it. It is the caller's until [Free].
func Alloc[T any](c *Comm, n int) ([]T, error) {
	if err := c.checkRank(); err != nil {
		return nil, callError("Alloc", err)
	}
	size, err := datatype.Of[T]().SizeOf(n)
	if err != nil {
		return nil, callError("Alloc", invalid("%v", err))
	}
	memory, err := c.member.Heap.AllocFor(programOwner, size)
	if err != nil {
		return nil, callError("Alloc", err)
	}
	return datatype.Elements[T](memory), nil
}

// Free releases a slice that [Alloc] returned, which no operation may be using.
// Its length and capacity may have changed, but not its start.
//
// Any other slice gives [ErrInvalidArgument], as does memory that is bound to a
// segment or a window. So does a second Free, unless 16 other allocations have
// ended in between, and a new one has the same address.
func Free[T any](c *Comm, buf []T) error {
	if err := c.checkRank(); err != nil {
		return callError("Free", err)
	}
	memory := datatype.Bytes(buf[:cap(buf)])
	if c.member.Heap.Borrowed(memory) {
		return callError("Free", invalid("the memory is bound to a segment or a window: Unbind or Free that first"))
	}
	if err := c.member.Heap.FreeFor(programOwner, memory); err != nil {
		return callError("Free", invalid("%v", err))
	}
	return nil
}
