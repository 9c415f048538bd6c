package binding

import (
	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/libmpi/internal/abi"
	"github.com/gorun-mpi/mpi/libmpi/internal/typemap"
	"github.com/gorun-mpi/mpi/pml"
)

// nextPacked returns the n bytes at the position in a packed buffer, and moves the position past them.
func nextPacked(address uintptr, size int, position out, n int) ([]byte, error) {
	at := position.get()
	switch {
	case n == 0:
		return nil, nil
	case address < lowestAddress:
		return nil, errorf(abi.ERR_BUFFER, "the packed buffer is NULL")
	case at < 0 || n > size-at:
		return nil, errorf(abi.ERR_TRUNCATE, "the data takes %d bytes from position %d, but the packed buffer has %d", n, at, size)
	}
	position.set(at + n)
	return typemap.Bytes(address+uintptr(at), n), nil
}

func pack(d data, address uintptr, size int, position out, _ *comm) error {
	b, err := d.open()
	if err != nil {
		return err
	}
	packed, err := nextPacked(address, size, position, len(b.Bytes))
	datatype.Pack(packed, b, 0)
	return err
}

func unpack(address uintptr, size int, position out, d data, _ *comm) error {
	b, err := d.open()
	if err != nil {
		return err
	}
	packed, err := nextPacked(address, size, position, len(b.Bytes))
	datatype.Unpack(b, packed, 0)
	return err
}

func packSize(count int, t *typeObject, _ *comm, size out) error {
	return setPackedSize(size, count, t.Size)
}

func setPackedSize(size out, count, each int) error {
	if !typemap.Fits(count, each) {
		return typemap.ErrTooLarge
	}
	size.set(count * each)
	return checkCounts(count)
}

const external32 = "external32"

func checkExternal(representation string) error {
	if representation != external32 {
		return errorf(abi.ERR_UNSUPPORTED_DATAREP, "the representation is %q: it must be %q", representation, external32)
	}
	return nil
}

// openExternal returns d as a buffer, with its datatype, and the bytes that it has in a buffer in external32.
func openExternal(representation string, d data, address uintptr, size int, position out) (pml.Buffer, *typeObject, []byte, error) {
	if err := checkExternal(representation); err != nil {
		return pml.Buffer{}, nil, nil, err
	}
	b, err := d.open()
	if err != nil {
		return b, nil, nil, err
	}
	t, _ := d.check() // as open has
	external, err := nextPacked(address, size, position, d.count*t.ExternalSize())
	return b, t, external, err
}

func packExternal(representation string, d data, address uintptr, size int, position out) error {
	b, t, external, err := openExternal(representation, d, address, size, position)
	if err != nil {
		return err
	}
	return t.ToExternal(external, packedCopy(b).Bytes, d.count)
}

func unpackExternal(representation string, address uintptr, size int, position out, d data) error {
	b, t, external, err := openExternal(representation, d, address, size, position)
	if err == nil {
		storeExternal(b, t, external, d.count)
	}
	return err
}

// storeExternal stores count values from external32 at the start of b.
func storeExternal(b pml.Buffer, t *typeObject, external []byte, count int) {
	packed := make([]byte, count*t.Size)
	t.FromExternal(packed, external, count)
	datatype.Unpack(b, packed, 0)
}

func packExternalSize(representation string, count int, t *typeObject, size out) error {
	if err := checkExternal(representation); err != nil {
		return err
	}
	return setPackedSize(size, count, t.ExternalSize())
}
