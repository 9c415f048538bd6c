package binding

import (
	"unsafe"

	"github.com/gorun-mpi/mpi/libmpi/internal/abi"
)

// A status is an MPI_Status. The methods that write accept nil, which is MPI_STATUS_IGNORE.
type status struct {
	low, high        uint32 // the bytes, with high shifted past its lowest bit, which means cancelled
	source, tag, err int32
}

// set describes a message. As MPI says, it leaves the field for the error alone.
func (s *status) set(source, tag, bytes int) {
	if s != nil {
		s.low, s.high, s.source, s.tag = uint32(bytes), uint32(bytes>>32<<1), int32(source), int32(tag)
	}
}

// setEmpty gives the status of a request that is null or inactive.
func (s *status) setEmpty() {
	if s != nil {
		*s = status{source: abi.ANY_SOURCE, tag: abi.ANY_TAG}
	}
}

func (s *status) setProcNull() { s.set(abi.PROC_NULL, abi.ANY_TAG, 0) }

func (s *status) setBytes(bytes int) {
	if s != nil {
		s.low, s.high = uint32(bytes), uint32(bytes>>32<<1)|s.high&1
	}
}

func (s *status) setCancelled(cancelled bool) {
	if s != nil {
		s.high = s.high&^1 | uint32(boolToInt(cancelled))
	}
}

func (s *status) setError(code int) {
	if s != nil {
		s.err = int32(code)
	}
}

func (s *status) bytes() int { return int(s.high>>1)<<32 | int(s.low) }

// index returns an element of the array that starts with s.
func (s *status) index(i int) *status {
	if s == nil {
		return nil
	}
	return (*status)(unsafe.Add(unsafe.Pointer(s), uintptr(i)*unsafe.Sizeof(*s)))
}

func getCount(s *status, t *typeObject, count out) error {
	switch bytes := s.bytes(); {
	case bytes == 0:
		count.set(0)
	case t.Size == 0 || bytes%t.Size != 0:
		count.set(abi.UNDEFINED)
	default:
		count.set(bytes / t.Size)
	}
	return nil
}

func getElements(s *status, t *typeObject, count out) error {
	n, whole := t.ElementsIn(s.bytes())
	if !whole {
		n = abi.UNDEFINED
	}
	count.set(n)
	return nil
}

func statusSetElements(s *status, t *typeObject, count int) error {
	bytes, ok := t.BytesIn(max(count, 0))
	if count < 0 || !ok || bytes < 0 {
		return errorf(abi.ERR_COUNT, "no message of this datatype has %d elements", count)
	}
	s.setBytes(bytes)
	return nil
}

func testCancelled(s *status, flag out) error     { flag.set(int(s.high & 1)); return nil }
func statusGetSource(s *status, source out) error { source.set(int(s.source)); return nil }
func statusGetTag(s *status, tag out) error       { tag.set(int(s.tag)); return nil }
func statusGetError(s *status, code out) error    { code.set(int(s.err)); return nil }

func statusSetCancelled(s *status, flag int) error { s.setCancelled(flag != 0); return nil }
func statusSetSource(s *status, source int) error  { s.source = int32(source); return nil }
func statusSetTag(s *status, tag int) error        { s.tag = int32(tag); return nil }
func statusSetError(s *status, code int) error     { s.setError(code); return nil }
