package onesided

import (
	"cmp"
	"errors"

	"github.com/gorun-mpi/mpi/internal/cpu"
	"github.com/gorun-mpi/mpi/internal/reduce"
	"github.com/gorun-mpi/mpi/pml"
)

// Frame implements pml.Service. It handles one frame from a rank. The header and body are valid
// only during the call. An error means that the rank broke the protocol, and makes the PML fail it.
func (svc *Service) Frame(rank int, header, body []byte) error {
	f, err := decode(header)
	if err != nil {
		return err
	}
	from := svc.peer(rank)
	switch f.kind {
	case framePut, frameAccumulate, frameNotify, frameUnlock, frameRuns:
		svc.onWrite(from, &f, body)
	case frameGet:
		svc.queueResponse(rank, operation{frame: f})
	case frameFlush:
		f.kind = frameFlushed
		svc.queueResponse(rank, operation{frame: f})
	case frameFetchAdd, frameCompareAndSwap, frameLock:
		svc.onFetchOrLock(from, &f)
	case frameRegister:
		return svc.onRegister(from, &f, body)
	case frameRevoke:
		svc.onRevoke(from, &f)
	default:
		return svc.onResponse(from, &f, body)
	}
	return nil
}

// onRevoke ends the handle to a segment that its owner is unbinding. If the owner asked for a
// reply, sendResponse sends it once the device is idle.
func (svc *Service) onRevoke(from *peer, f *frame) {
	if h := from.handleFor(f); h != nil {
		h.endedErr.Store(&ErrStale)
		delete(from.handles, f.id)
		if from.unconfirmed[f.generation] != nil {
			// Only a flush removes the handle from unconfirmed, and the program may never make one.
			_ = svc.queueRequest(from.rank, operation{frame: frame{kind: frameFlush}})
		}
	}
	if f.requestID != 0 {
		svc.queueResponse(from.rank, operation{frame: *f})
	}
}

// findSegment returns the segment that f names, provided that the segment is live, is registered
// with the sender, and has the given number of bytes at f's offset. Otherwise it returns why not.
func (svc *Service) findSegment(from *peer, f *frame, bytes uint64) (*Segment, statusCode) {
	s := svc.segments[f.id]
	if s == nil || s.generation != f.generation || s.closing {
		return nil, statusStale
	}
	if _, registered := s.registrations[from.rank]; !registered {
		return nil, statusStale
	}
	if f.kind == frameNotify && uint(f.offset) >= Notifications || f.kind != frameNotify && !s.contains(f.offset, bytes) {
		return nil, statusOutOfRange
	}
	return s, statusOK
}

// onWrite handles a put, accumulate, notify, unlock or list of runs. These get no response unless they
// are refused, or the list fetches. A put has no order to keep, so it never joins the backlog.
func (svc *Service) onWrite(from *peer, f *frame, body []byte) {
	bytes := len(body)
	if f.kind == frameRuns { // serveRuns checks each run
		bytes = 0
	}
	s, code := svc.findSegment(from, f, uint64(bytes))
	switch {
	case code != statusOK:
		svc.refuseWrite(from, f, status{code: code})
	case f.kind == framePut:
		cpu.Copy(s.data[f.offset:], body)
	case s.isPaused(from.rank):
		s.addToBacklog(from, f, body)
	default:
		rest := s.apply(from, f, body)
		if len(rest) > 0 {
			s.addToBacklog(from, f, rest)
		}
	}
}

// refuseWrite tells the origin that the write f was not carried out, and why.
func (svc *Service) refuseWrite(from *peer, f *frame, st status) {
	response := frame{kind: frameRefused, id: f.id, generation: f.generation}
	if f.kind == frameRuns && f.mode&modeFetch != 0 {
		response.kind = frameFetched
	}
	response.setStatus(st)
	svc.queueResponse(from.rank, operation{frame: response})
}

// apply carries out a frame other than a put that onWrite has accepted, or refuses it.
// If the atomic lock is busy, apply returns the part of body that is left, and advances f's offset
// to match.
func (s *Segment) apply(from *peer, f *frame, body []byte) (rest []byte) {
	var st status
	switch {
	case s.closing:
		st.code = statusStale
	case f.kind == frameUnlock:
		s.releaseWindowLock(lockID{from.rank, f.requestID})
	case f.kind == frameNotify:
		st = s.serveNotify(from, f)
	case f.kind == frameRuns:
		st = s.serveRuns(from, f, body)
		if st.code == statusLockBusy {
			return body
		}
	default:
		rest, st = s.serveAccumulate(from, f, body)
		if st.code == statusLockBusy {
			f.offset += len(body) - len(rest)
			return rest
		}
	}
	if st.code != statusOK {
		s.service.refuseWrite(from, f, st)
	}
	return nil
}

// serveAccumulate combines body into the segment.
func (s *Segment) serveAccumulate(from *peer, f *frame, body []byte) (rest []byte, st status) {
	op, ok := reduce.Builtin(reduce.ID(f.flag), f.a)
	if !ok {
		return nil, status{code: statusOutOfRange}
	}
	rest, st = s.accumulate(body, f.offset, op, int(f.b), engineSpinTime)
	s.recordLostWrite(from, st)
	return rest, st
}

// recordLostWrite records that an origin has lost a write, if st says that the atomic lock's holder
// has died.
func (s *Segment) recordLostWrite(from *peer, st status) {
	if st.code == statusHolderDied {
		if s.lostWrites == nil {
			s.lostWrites = map[int]status{}
		}
		s.lostWrites[from.rank] = st
	}
}

// serveNotify sets a notification, and wakes this rank's waiters. It refuses an origin that has
// lost a write, since the notification would claim that the write had arrived.
func (s *Segment) serveNotify(from *peer, f *frame) status {
	if st, lost := s.lostWrites[from.rank]; lost {
		return st
	}
	sleep := s.notify(f.offset, f.a)
	if sleep != 0 {
		s.service.pml.Note(s.service.Rank, nil)
		s.markWoken(sleep)
	}
	return status{}
}

// onFetchOrLock handles the requests whose callers wait for a frameReply. A fetch is answered at
// once, and a request for the window lock when the lock is granted.
func (svc *Service) onFetchOrLock(from *peer, f *frame) {
	response := frame{kind: frameReply, requestID: f.requestID}
	s, code := svc.findSegment(from, f, 0)
	st := status{code: code}
	switch {
	case code != statusOK:
	case f.kind == frameLock:
		s.requestWindowLock(lockID{from.rank, f.requestID}, f.flag != 0)
		return
	case s.isPaused(from.rank): // the origin's accumulations in the backlog must take effect first
		st.code = statusLockBusy
	default:
		response.a, st = s.fetchAndOp(f, engineSpinTime)
	}
	response.setStatus(st)
	svc.queueResponse(from.rank, operation{frame: response})
}

// onResponse handles a response to one of this rank's requests.
func (svc *Service) onResponse(from *peer, f *frame, body []byte) error {
	switch f.kind {
	case frameReply:
		svc.fulfil(from, f.requestID, f.a, f.status().err())
	case frameFlushed:
		svc.onFlushed(from, f)
	case frameRefused:
		if h := cmp.Or(from.unconfirmed[f.generation], from.handleFor(f)); h != nil {
			h.deferError(f.status().err())
		}
	case framePause:
		if h := from.handleFor(f); h != nil {
			h.paused = true
			_ = svc.pml.Activate(from.rank) // what waits for a fetch in the backlog must leave the queue
		}
	case frameResume:
		if h := from.handleFor(f); h != nil {
			svc.resumeHandle(from, h)
		}
	case frameFetched:
		return svc.onFetched(from, f, body)
	default:
		return svc.onData(from, f, body)
	}
	return nil
}

// onData handles a frameData. The owner answers gets in order, so the body belongs to the oldest
// pending get. That get ends when its buffer is full, or with a refusal.
func (svc *Service) onData(from *peer, f *frame, body []byte) error {
	if from.pendingGets.Empty() || len(body) > len(from.pendingGets.Front().bytes) {
		return errors.New("one-sided data that was not asked for")
	}
	op := from.pendingGets.Front()
	cpu.Copy(op.bytes, body)
	if f.flag != statusOK {
		op.handle.deferError(f.status().err())
	}
	result := op.advance(len(body))
	if result == sendDone || f.flag != statusOK {
		from.pendingGets.Pop()
		_ = svc.pml.Activate(from.rank) // a flush may be waiting for this get
	}
	return nil
}

// maxClearedHandles is the largest peer.unconfirmed that is cleared and reused rather than
// replaced. Clearing a map takes time in proportion to the largest size that it has ever had.
const maxClearedHandles = 64

// onFlushed handles the response to a flush: the writes before the flush have arrived. They have
// also taken effect, unless they are in the segment's backlog. In that case the framePause has
// arrived first, and the flush is held, to be repeated after the frameResume.
func (svc *Service) onFlushed(from *peer, f *frame) {
	from.writesConfirmed = f.a
	switch {
	case from.writesConfirmed != from.writesSent:
	case len(from.unconfirmed) > maxClearedHandles:
		from.unconfirmed = map[uint64]*Handle{}
	default:
		clear(from.unconfirmed)
	}
	if h := from.handleFor(f); h != nil && h.paused {
		svc.holdOperation(from, &operation{frame: frame{kind: frameFlush, id: f.id, generation: f.generation, requestID: f.requestID}, handle: h})
	} else {
		svc.fulfil(from, f.requestID, 0, nil)
	}
}

// fulfil completes the promise that a request to p is waiting on. The value travels in the result's
// Count.
func (svc *Service) fulfil(p *peer, requestID pml.ID, value uint64, err error) {
	svc.pml.Fulfil(requestID, pml.Result{Peer: int32(p.rank), Count: int(value), Err: err})
}
