package onesided

import (
	"cmp"
	"errors"
	"slices"
	"unsafe"

	"github.com/gorun-mpi/mpi/pml"
)

// In MPI's dynamic windows an origin names memory by its address at the owner, who attaches it without
// telling anybody. So such a segment is the owner's whole address space. It is reached only by messages,
// and the owner refuses those that touch memory that it has not attached.

// LowestAddress is the address that has offset zero in such a segment. Go takes no lower one for a
// pointer.
const LowestAddress = 4096

// addressSpaceBytes covers the addresses that Linux gives to a process.
const addressSpaceBytes = 1 << 56

// An extent is attached memory, by its offsets in the segment.
type extent struct{ start, end int }

// extents are in ascending order, and do not overlap.
type extents []extent

// find returns the index of the first extent that ends after offset.
func (es extents) find(offset int) int {
	i, _ := slices.BinarySearchFunc(es, offset+1, func(e extent, end int) int { return cmp.Compare(e.end, end) })
	return i
}

// cover reports whether all the bytes from start to end are attached.
func (es extents) cover(start, end int) bool {
	for i := es.find(start); start < end && i < len(es) && es[i].start <= start; i++ {
		start = es[i].end
	}
	return start >= end
}

// OpenAddressSpace makes an empty segment stand for the address space, with nothing attached. Own is this
// rank's handle to it. It must come before any operation.
func (s *Segment) OpenAddressSpace(own *Handle) {
	s.service.Engine.Locked(func(*pml.PML) {
		s.data = unsafe.Slice((*byte)(unsafe.Add(nil, LowestAddress)), addressSpaceBytes)
		s.attached = new(extents)
		own.grant = nil
	})
}

// Attach opens n bytes at an offset of such a segment, and borrows them until Detach.
func (s *Segment) Attach(offset, n int) error {
	return s.service.withEngineLock(func() error {
		es := *s.attached
		i := es.find(offset)
		if i < len(es) && es[i].start < offset+n {
			return errors.New("the memory overlaps some that is attached already")
		}
		*s.attached = slices.Insert(es, i, extent{offset, offset + n})
		return nil
	})
}

// Detach closes the memory that was attached at an offset, if there is any.
func (s *Segment) Detach(offset int) {
	s.service.Engine.Locked(func(*pml.PML) {
		es := *s.attached
		i := es.find(offset)
		if i < len(es) && es[i].start == offset {
			*s.attached = slices.Delete(es, i, i+1)
		}
	})
}
