package onesided

import (
	"iter"
	"sync"

	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/internal/reduce"
	"github.com/gorun-mpi/mpi/pml"
)

// An Access is the general one-sided operation: a put, get or accumulation whose buffers and target
// may have gaps, and an accumulation that fetches what it replaces.
type Access struct {
	// Source is the view that is written to the target, and Result the one that gets what the target
	// held before. Either may have a nil Type, and is then left out. They must not overlap.
	Source, Result pml.Buffer
	Bytes          int // the length of each

	Target        *datatype.Layout // in elements of the segment; nil for those from Offset on
	Offset        int              // in bytes
	TargetInBytes bool             // Target counts bytes instead; each of its runs has whole elements
	Type          *pml.Type        // of the segment's elements
	Op            reduce.Op        // built in; zero for a plain put or get, which is not atomic

	// Outcome, if it is not nil, gets the error of a fetch that fails after Access has returned, in place
	// of the next Flush. It stays in use as the views do.
	Outcome *error

	done int // the bytes that have been carried out or sent
}

// runs visits the target's runs for the next n bytes, by offset and length in bytes.
func (a *Access) runs(n int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		if a.Target == nil {
			yield(a.Offset+a.done, n)
			return
		}
		width := a.Type.Size
		if a.TargetInBytes {
			width = 1
		}
		a.Target.Runs(width, a.done, n)(yield)
	}
}

// wholeElements returns n less any part of an element, unless n is less than one element. Only plain
// copies can have elements that long, and those may be cut anywhere.
func (a *Access) wholeElements(n int) int {
	if n < a.Type.Size {
		return n
	}
	return n - n%a.Type.Size
}

// Access starts an access. Its views stay in use until a Flush has succeeded, but a itself does not.
// An atomic access keeps its order among this rank's accumulations.
func (h *Handle) Access(a *Access) error {
	a.done = 0
	if h.canGoDirect() || h.grant != nil && a.Op.ID == 0 {
		if err := h.beginDirect(); err != nil {
			return err
		}
		st := h.accessDirectly(a)
		h.grant.leave()
		if st.code != statusLockBusy {
			return st.err()
		}
	}
	if err := h.check(); err != nil || a.done == a.Bytes {
		return err
	}
	return h.service.withEngineLock(func() error {
		op := h.newOperation(frame{kind: frameRuns, flag: uint8(a.Op.ID), a: a.Type.Signature, b: uint64(a.Type.Size)}, nil)
		op.access = h.service.copyAccess(a)
		if a.Source.Type != nil {
			op.mode |= modeWrite
		}
		if a.Result.Type != nil {
			op.mode |= modeFetch
		}
		return h.enqueueLocked(op)
	})
}

// A staging holds a piece of a direct access's source and result, if their views have gaps.
type staging struct{ source, result [maxBytesPerLock]byte }

var stagings = sync.Pool{New: func() any { return new(staging) }}

// accessDirectly carries out an access piece by piece, until it is done or the atomic lock cannot be
// had.
func (h *Handle) accessDirectly(a *Access) status {
	room := stagings.Get().(*staging)
	defer stagings.Put(room)
	for a.done < a.Bytes {
		n := min(a.wholeElements(maxBytesPerLock), a.Bytes-a.done)
		source, result := pieceOf(a.Source, a.done, room.source[:n]), pieceOf(a.Result, a.done, room.result[:n])
		if source != nil && a.Source.Type.Layout != nil {
			datatype.Pack(source, a.Source, a.done)
		}
		if a.Op.ID != 0 {
			if st := h.lockAtomics(callerSpinTime); st.code != statusOK {
				return st
			}
		}
		at := 0
		for offset, length := range a.runs(n) {
			h.accessRun(offset, length, part(source, at, length), part(result, at, length), &a.Op, a.Type.Size)
			at += length
		}
		if a.Op.ID != 0 {
			h.unlockAtomics()
		}
		if result != nil && a.Result.Type.Layout != nil {
			datatype.Unpack(a.Result, result, a.done)
		}
		a.done += n
		h.service.Engine.RecordActivity()
	}
	return status{}
}

// pieceOf returns len(room) bytes of a view from offset on: the view's own if it has no gaps, and
// otherwise room, to stand in for them. It returns nil if the view is left out.
func pieceOf(view pml.Buffer, offset int, room []byte) []byte {
	switch {
	case view.Type == nil:
		return nil
	case view.Type.Layout == nil:
		return view.Bytes[offset:][:len(room)]
	}
	return room
}

// part returns n bytes of b from offset on, or nil if b is nil.
func part(b []byte, offset, n int) []byte {
	if b == nil {
		return nil
	}
	return b[offset:][:n]
}

// accessRun does an access's work on one run of the segment. Source and result may each be nil. If
// there is an operation, the atomic lock is held.
func (m *segmentMemory) accessRun(offset, length int, source, result []byte, op *reduce.Op, width int) {
	target := m.data[offset:][:length]
	switch {
	case op.ID != 0:
		m.combine(target, source, result, op, width)
	case source != nil:
		copy(target, source)
	default:
		copy(result, target)
	}
}
