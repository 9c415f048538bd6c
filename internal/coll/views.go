package coll

import (
	"unsafe"

	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/internal/signature"
	"github.com/gorun-mpi/mpi/pml"
)

// No algorithm knows of views. A call on views is planned with placeholders (see datatype.Joined),
// and so gets the very steps that it would with slices. One rank's view therefore matches another's
// slice, and a reduction gives the same bits. The executor translates each step as it runs it: a
// message is packed by the PML, a copy becomes a Pack or an Unpack, and what has views on both sides
// goes through a short staging buffer.

// A viewState is what the executor keeps for a call on views.
type viewState struct {
	*datatype.Joined               // the call's; nil if it has no views
	messages         []viewMessage // one for each message so far that is in a view
	staging          []byte        // scratch memory for two operands; nil until it is needed
}

// A viewMessage describes to the PML a message that is some of the call's packed bytes.
type viewMessage struct {
	pml.Type
	views     *datatype.Joined
	offset    int // of the message in the packed bytes
	runLength int
	peer      int32
}

// Pack implements pml.Layout.
func (m *viewMessage) Pack(part, _ []byte, offset int) { m.views.Pack(part, m.offset+offset) }

// Unpack implements pml.Layout.
func (m *viewMessage) Unpack(_, part []byte, offset int) { m.views.Unpack(part, m.offset+offset) }

// RunLength is the optional method of pml.Layout.
func (m *viewMessage) RunLength() int { return m.runLength }

func (v *viewState) reset() {
	clear(v.messages)
	*v = viewState{messages: v.messages[:0]}
}

// viewBuffer is executor.buffer for a call on views. A message that lies within one view has that
// view's signature, and is sent straight from its memory if it has no gaps.
func (x *executor) viewBuffer(s *step, start *byte) pml.Buffer {
	v := &x.views
	b := pml.Buffer{Bytes: s.buffer(start), Type: &x.messageType}
	offset, inViews := v.Offset(start)
	if !inViews || s.bytes == 0 {
		return b
	}
	// If the append moves the slice, the earlier messages stay valid where they were.
	v.messages = append(v.messages, viewMessage{Type: x.messageType, views: v.Joined, offset: offset, peer: s.peer})
	m := &v.messages[len(v.messages)-1]
	view, within := v.ViewAt(offset)
	m.Layout, m.runLength = m, datatype.RunLength(view)
	b.Type = &m.Type
	if within+s.bytes <= len(view.Bytes) {
		m.Signature = view.Type.Signature
		if view.Type.Layout == nil {
			m.Layout, b.Bytes = nil, view.Bytes[within:][:s.bytes]
		}
	}
	return b
}

// conflictingSignature returns the type of a view that was to take a peer's message, and that does
// not match the type that the peer sent.
func (v *viewState) conflictingSignature(peer int32, sent uint64) uint64 {
	for _, m := range v.messages {
		if m.peer == peer && !signature.Match(m.Signature, sent) {
			return m.Signature
		}
	}
	return pml.Untyped
}

// stagingBytes is about how much of a view is copied or combined at a time. Three such pieces fit
// in a first-level cache.
const stagingBytes = 8 << 10

// runOnViews runs a step that copies or combines, in a call on views.
func (x *executor) runOnViews(s *step) {
	v := &x.views
	dst, src := s.buffer(s.dst), s.buffer(s.src)
	to, dstInViews := v.Offset(s.dst)
	from, srcInViews := v.Offset(s.src)
	switch {
	case s.kind == stepCombine || dstInViews && srcInViews:
		x.runInPieces(s)
	case dstInViews:
		v.Unpack(src, to)
	case srcInViews:
		v.Pack(dst, from)
	default:
		copy(dst, src)
	}
}

// runInPieces runs a step through the staging buffer.
func (x *executor) runInPieces(s *step) {
	v := &x.views
	elementSize := x.hierarchy.elementSize
	pieceBytes := max(stagingBytes/elementSize, 1) * elementSize
	if v.staging == nil {
		v.staging = x.schedule.scratch(2 * pieceBytes)
	}
	to, dstInViews := v.Offset(s.dst)
	for done := 0; done < s.bytes && x.err == nil; done += pieceBytes {
		n := min(pieceBytes, s.bytes-done)
		result := v.stage(v.staging[:n], s.buffer(s.src)[done:])
		if s.kind == stepCombine {
			low, high := result, v.stage(v.staging[pieceBytes:][:n], s.buffer(s.high)[done:])
			result = v.staging[:n]
			if !dstInViews {
				result = s.buffer(s.dst)[done:][:n]
			}
			x.combine(result, low, high)
		}
		if dstInViews {
			v.Unpack(result, to+done)
		}
	}
}

// stage returns the first len(room) bytes of b, which it packs into room if they have gaps.
func (v *viewState) stage(room, b []byte) []byte {
	offset, inViews := v.Offset(unsafe.SliceData(b))
	if !inViews {
		return b[:len(room)]
	}
	if view, within := v.ViewAt(offset); view.Type.Layout == nil && within+len(room) <= len(view.Bytes) {
		return view.Bytes[within:][:len(room)]
	}
	v.Pack(room, offset)
	return room
}
