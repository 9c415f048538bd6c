package binding

import (
	"unsafe"

	"github.com/gorun-mpi/mpi/libmpi/internal/abi"
	"github.com/gorun-mpi/mpi/libmpi/internal/typemap"
	"github.com/gorun-mpi/mpi/pml"
)

// A data is a buffer argument, not yet checked: an address, a count and a datatype.
type data struct {
	address  uintptr
	count    int
	datatype handle
}

// open checks d, and returns it as a buffer for the PML.
func (d data) open() (pml.Buffer, error) {
	if t := types.get(d.datatype); d.isPlain(t) {
		return d.plain(t), nil
	}
	t, err := d.check()
	if err != nil {
		return pml.Buffer{}, err
	}
	return t.View(d.address, d.count, &t.wire, typemap.Exact)
}

// isPlain reports whether d, whose datatype is t or nil, is valid and needs no more than plain. Both are inlined.
func (d data) isPlain(t *typeObject) bool {
	return t != nil && t.plain && d.count>>48 == 0 && int(d.address) >= lowestAddress
}

func (d data) plain(t *typeObject) pml.Buffer {
	return pml.Buffer{Bytes: unsafe.Slice(at[byte](d.address), d.count*t.Size), Type: &t.wire}
}

// check checks d, and returns its datatype.
func (d data) check() (*typeObject, error) {
	t, err := checkCount(d.count, d.datatype)
	switch {
	case err != nil || d.count == 0 || t.Size == 0:
	case d.address == inPlace:
		err = errorf(abi.ERR_BUFFER, "this buffer cannot be MPI_IN_PLACE")
	case d.address+uintptr(t.TrueLB) < lowestAddress:
		err = errorf(abi.ERR_BUFFER, "the buffer is NULL, but is to hold %d bytes", d.count*t.Size)
	}
	return t, err
}

// checkCount checks a count of a datatype that data is to move with. For no data, the datatype may be null.
func checkCount(count int, datatype handle) (*typeObject, error) {
	if count == 0 && datatype == abi.DATATYPE_NULL {
		datatype = abi.BYTE
	}
	t, err := types.find(datatype)
	switch {
	case err != nil:
	case count < 0:
		err = errorf(abi.ERR_COUNT, "the count is %d: it must be 0 or more", count)
	case count > 0 && !t.committed.Load():
		err = errorf(abi.ERR_TYPE, "the datatype has not been committed; call MPI_Type_commit")
	case !typemap.Fits(count, t.Size):
		err = errorf(abi.ERR_COUNT, "%d values of %d bytes are more than any memory", count, t.Size)
	}
	return t, err
}
