package binding

import (
	"github.com/gorun-mpi/mpi/libmpi/internal/abi"
	"github.com/gorun-mpi/mpi/libmpi/internal/typemap"
	"github.com/gorun-mpi/mpi/mpool"
)

// allocMemOwner tags the heap blocks that only MPI_Free_mem can release.
const allocMemOwner mpool.Owner = "MPI_Free_mem"

func allocMem(size int, _ *info, base out) error {
	if size < 0 {
		return errorf(abi.ERR_SIZE, "the size is %d: it must be 0 or more", size)
	}
	memory, err := process.runtime.Heap.AllocFor(allocMemOwner, max(size, 1))
	if err != nil {
		return classError{abi.ERR_NO_MEM, err}
	}
	base.set(int(addressOf(memory)))
	return nil
}

// freeMem takes memory that is still in a window, as programs expect. The heap keeps it until the window ends.
func freeMem(base uintptr) error {
	if base == 0 {
		return nil
	}
	if base < lowestAddress || process.runtime.Heap.FreeFor(allocMemOwner, typemap.Bytes(base, 1)) != nil {
		return errorf(abi.ERR_BASE, "%#x is not from MPI_Alloc_mem, or has been freed", base)
	}
	return nil
}
