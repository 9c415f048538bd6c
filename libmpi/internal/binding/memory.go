package binding

import (
	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/mpierr"
	"github.com/gorun-mpi/mpi/libmpi/internal/abi"
	"github.com/gorun-mpi/mpi/libmpi/internal/typemap"
)

func allocMem(size int, _ *info, base out) error {
	if size < 0 {
		return errorf(abi.ERR_SIZE, "the size is %d: it must be 0 or more", size)
	}
	memory, err := mpi.Alloc[byte](comms.get(abi.COMM_WORLD).Comm, max(size, 1))
	if err != nil {
		return classError{abi.ERR_NO_MEM, mpierr.Cause(err)}
	}
	base.set(int(addressOf(memory)))
	return nil
}

func freeMem(base uintptr) error {
	if base == 0 {
		return nil
	}
	if base < lowestAddress || mpi.Free(comms.get(abi.COMM_WORLD).Comm, typemap.Bytes(base, 1)) != nil {
		return errorf(abi.ERR_BASE, "%#x is not from MPI_Alloc_mem, or has been freed, or is still in a window", base)
	}
	return nil
}
