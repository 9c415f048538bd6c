package onesided

import (
	"encoding/binary"
	"errors"
	"slices"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/internal/reduce"
	"github.com/gorun-mpi/mpi/pml"
)

// An Access travels as a series of frameRuns, each for some of the target's runs. The body is:
//
//	| the data, if it writes | the runs | padding | bytes in the runs 4 | length of the runs' list 4 |
//
// Each run is two varints: its distance from the end of the one before, and its length. The owner
// carries out a whole frame under one hold of the atomic lock, or puts it in the backlog. If the frame
// fetches, the owner answers with a copy of what the runs held, in frameFetched. A segment's frames
// from one origin are answered in order, backlog or not, so the answers need not say which they are for.

// A runsMode says what a frameRuns does.
type runsMode uint8

const (
	modeWrite runsMode = 1 << iota
	modeFetch
)

const (
	runsTrailer = 8
	longestRun  = 2 * binary.MaxVarintLen64     // in the list
	leastBatch  = runsTrailer + longestRun + 32 // a body with room for any element that is computed on

	// maxFetches bounds a handle's pending fetches, and so the copies that its owner holds.
	maxFetches = 32
)

// A batch is the next frameRuns of an access. It implements btl.Source.
type batch struct {
	access *Access
	list   []byte // the runs
	bytes  int    // in the runs
	body   []byte // for an endpoint that is no btl.Packer
}

// plan chooses the runs, for a body of at most limit bytes.
func (b *batch) plan(limit int) {
	a := b.access
	b.list, b.bytes = b.list[:0], 0
	end := 0
	for offset, length := range a.runs(a.Bytes - a.done) {
		room := limit - runsTrailer - longestRun - len(b.list) - b.bytes
		if b.bytes > 0 && room < a.Type.Size {
			break
		}
		taken := min(length, a.wholeElements(room))
		b.list = binary.AppendUvarint(binary.AppendVarint(b.list, int64(offset-end)), uint64(taken))
		b.bytes, end = b.bytes+taken, offset+taken
		if taken < length {
			break
		}
	}
}

// dataBytes returns the length of the data in the body.
func (b *batch) dataBytes() int {
	if b.access.Source.Type == nil {
		return 0
	}
	return b.bytes
}

// size returns the length of the body, without padding.
func (b *batch) size() int { return b.dataBytes() + len(b.list) + runsTrailer }

// Fill implements btl.Source. If the body is shorter than was planned for, it plans again.
func (b *batch) Fill(body []byte) {
	if len(body) < b.size() {
		b.plan(len(body))
	}
	if n := b.dataBytes(); n > 0 {
		datatype.Pack(body[:n], b.access.Source, b.access.done)
	}
	copy(body[b.dataBytes():], b.list)
	byteOrder.PutUint32(body[len(body)-runsTrailer:], uint32(b.bytes))
	byteOrder.PutUint32(body[len(body)-runsTrailer/2:], uint32(len(b.list)))
}

// send sends the batch with a header, and reports whether the endpoint took it.
func (b *batch) send(to btl.Endpoint, header []byte) bool {
	b.plan(min(to.Limits().Eager, to.Limits().Fragment, maxBytesPerLock))
	if packer, ok := to.(btl.Packer); ok { // see sendChunk
		return packer.Pack(header, min(leastBatch, b.size()), b.size(), b) > 0
	}
	b.body = slices.Grow(b.body[:0], b.size())[:b.size()]
	b.Fill(b.body)
	return to.Send(header, b.body)
}

// A pendingFetch is the part of an access's result that one frameRuns has asked for.
type pendingFetch struct {
	result       pml.Buffer
	outcome      *error
	offset, left int
}

// sendRuns sends the next frame of an access.
func (svc *Service) sendRuns(p *peer, to btl.Endpoint, op *operation) sendResult {
	h, a := op.handle, op.access
	if op.mode&modeFetch != 0 && h.fetches.Len() >= maxFetches {
		return sendBlocked
	}
	svc.batch.access = a
	sent := svc.batch.send(to, op.encode(&svc.header))
	if !sent {
		return sendNoRoom
	}
	if op.mode&modeWrite != 0 || a.Op.ID != 0 { // a device's atomic must not overtake even a read
		p.writesSent++
		p.unconfirmed[op.generation] = h
	}
	if op.mode&modeFetch != 0 {
		h.fetches.Push(pendingFetch{a.Result, a.Outcome, a.done, svc.batch.bytes})
		p.fetching[op.generation] = h
	}
	a.done += svc.batch.bytes
	if a.done < a.Bytes {
		return sendPartial
	}
	*a = Access{}
	svc.spareAccesses = append(svc.spareAccesses, a)
	return sendDone
}

// copyAccess returns a copy of a for the queue. sendRuns takes it back.
func (svc *Service) copyAccess(a *Access) (copied *Access) {
	if last := len(svc.spareAccesses) - 1; last >= 0 {
		copied, svc.spareAccesses = svc.spareAccesses[last], svc.spareAccesses[:last]
	} else {
		copied = new(Access)
	}
	*copied = *a
	return copied
}

// onFetched handles a frameFetched, at the origin.
func (svc *Service) onFetched(from *peer, f *frame, body []byte) error {
	h := from.fetching[f.generation]
	if h == nil || len(body) > h.fetches.Front().left {
		return errors.New("one-sided data that was not asked for")
	}
	fetch := h.fetches.Front()
	datatype.Unpack(fetch.result, body, fetch.offset)
	fetch.offset, fetch.left = fetch.offset+len(body), fetch.left-len(body)
	if f.flag != statusOK {
		h.failAccess(fetch.outcome, f.status().err())
		fetch.left = 0
	}
	if fetch.left == 0 {
		h.fetches.Pop()
		_ = svc.pml.Activate(from.rank) // a flush or another fetch may be waiting for this one
	}
	if h.fetches.Empty() {
		delete(from.fetching, f.generation)
	}
	return nil
}

// The rest of this file runs at the owner.

// serveRuns carries out a frameRuns, and queues the answer if it fetches. If the atomic lock cannot be
// had, it does nothing.
func (s *Segment) serveRuns(from *peer, f *frame, body []byte) status {
	source, list, bytes, ok := parseRuns(f, body)
	var op reduce.Op
	if ok && f.flag != 0 {
		op, ok = reduce.Builtin(reduce.ID(f.flag), f.a)
	}
	if !ok {
		return status{code: statusOutOfRange}
	}
	if op.ID != 0 {
		if st := s.lockAtomics(engineSpinTime); st.code != statusOK {
			s.recordLostWrite(from, st)
			return st
		}
		defer s.unlockAtomics()
	}
	var result []byte
	if f.mode&modeFetch != 0 {
		result = s.service.takeFetchedBuffer()[:bytes]
	}
	for at, end := 0, 0; at < bytes; {
		distance, n := binary.Varint(list)
		length, m := binary.Uvarint(list[max(n, 0):])
		offset := end + int(distance)
		if n <= 0 || m <= 0 || length == 0 || length > uint64(bytes-at) || !s.contains(offset, length) {
			return status{code: statusOutOfRange}
		}
		s.accessRun(offset, int(length), part(source, at, int(length)), part(result, at, int(length)), &op, int(f.b))
		list, at, end = list[n+m:], at+int(length), offset+int(length)
	}
	s.service.Engine.RecordActivity()
	if result != nil {
		s.service.queueResponse(from.rank, operation{frame: s.newFrame(frameFetched), bytes: result})
	}
	return status{}
}

// parseRuns splits the body of a frameRuns, and reports whether it is well formed. Source is nil unless
// the frame writes.
func parseRuns(f *frame, body []byte) (source, list []byte, bytes int, ok bool) {
	if len(body) < runsTrailer {
		return nil, nil, 0, false
	}
	body, trailer := body[:len(body)-runsTrailer], body[len(body)-runsTrailer:]
	total, listLength := byteOrder.Uint32(trailer), byteOrder.Uint32(trailer[runsTrailer/2:])
	if total == 0 || total > maxBytesPerLock {
		return nil, nil, 0, false
	}
	bytes = int(total)
	if f.mode&modeWrite != 0 {
		if bytes > len(body) {
			return nil, nil, 0, false
		}
		source, body = body[:bytes], body[bytes:]
	}
	if uint64(listLength) > uint64(len(body)) {
		return nil, nil, 0, false
	}
	return source, body[:listLength], bytes, true
}

// takeFetchedBuffer returns a buffer for the answer to a frameRuns. sendFetched takes it back.
func (svc *Service) takeFetchedBuffer() (buffer []byte) {
	if last := len(svc.spareFetched) - 1; last >= 0 {
		buffer, svc.spareFetched = svc.spareFetched[last], svc.spareFetched[:last]
		return buffer
	}
	return make([]byte, maxBytesPerLock)
}

// sendFetched sends the next frame of such an answer, whose offset counts the bytes that have left.
func (svc *Service) sendFetched(to btl.Endpoint, op *operation) sendResult {
	length, sent := svc.sendChunk(to, &op.frame, op.bytes[op.offset:], 1)
	if !sent {
		return sendNoRoom
	}
	op.offset += length
	if op.offset < len(op.bytes) {
		return sendPartial
	}
	if len(svc.spareFetched) < maxFetches {
		svc.spareFetched = append(svc.spareFetched, op.bytes)
	}
	return sendDone
}
