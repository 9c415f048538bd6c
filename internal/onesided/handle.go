package onesided

import (
	"context"
	"encoding/binary"
	"errors"
	"sync/atomic"
	"unsafe"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/internal/fifo"
	"github.com/gorun-mpi/mpi/pml"
)

// A Handle is an origin's access to a segment that has been registered with it. Its methods are
// safe from any goroutine. Offsets and lengths are in bytes, and the caller must have checked that
// they lie within the segment. An operation borrows its buffer until a Flush has succeeded.
type Handle struct {
	segmentMemory        // only its service is set unless access is direct
	grant         *grant // nil unless access is direct

	Bytes      int    // the segment's length
	Signature  uint64 // of the segment's element type
	owner      int
	id         uint32
	generation uint64
	endedErr   atomic.Pointer[error] // set once the segment is revoked or its owner has failed

	// diverted is set when a direct accumulation cannot get the atomic lock, and is sent to the
	// owner as messages instead. Later accumulations and notifications must not overtake it, so
	// they go as messages too, until waitForDiverted has seen the owner catch up.
	diverted atomic.Bool

	failures atomic.Uint64 // how often deferredErr has been set

	// The engine's lock guards these.
	useDevice     bool                     // the device path is open; cleared if a transfer fails
	deviceAtomics bool                     // the device may do 64-bit atomics
	key           btl.Key                  // of the segment's memory, for the device
	deferredErr   error                    // of an operation that had already returned; the next Flush reports it
	lastErr       error                    // the same, but never cleared
	enqueued      uint64                   // how many operations have been queued so far, apart from unlocks
	unflushed     *Unflushed               // see RecordIn; may be nil
	paused        bool                     // the owner has frames from this handle in its backlog
	held          []operation              // kept back while paused, in order
	fetches       fifo.Queue[pendingFetch] // sent, and waiting for their data
}

// Open returns the handle to the segment with the given id that a rank has registered with this
// rank. It sends nothing: the handle was made when the registration arrived.
func (svc *Service) Open(rank, id int) (h *Handle, err error) {
	err = svc.withEngineLock(func() error {
		h = svc.peer(rank).handles[uint32(id)]
		if h == nil {
			return ErrNotRegistered
		}
		return h.check()
	})
	return h, err
}

// onRegister handles a frameRegister: it makes a handle from the descriptor in body, unless the
// segment was registered before, and replies.
func (svc *Service) onRegister(from *peer, f *frame, body []byte) error {
	var d descriptor
	if _, err := binary.Decode(body, byteOrder, &d); err != nil || int(d.Bytes) < 0 {
		return errors.New("a malformed description of a segment")
	}
	if from.handleFor(f) == nil {
		h := &Handle{
			segmentMemory: segmentMemory{service: svc}, Bytes: int(d.Bytes), Signature: d.Signature,
			owner: from.rank, id: f.id, generation: f.generation, useDevice: d.Device, deviceAtomics: d.Atomics, key: d.Key,
		}
		h.tryDirectAccess(&d)
		from.handles[f.id] = h
	}
	svc.queueResponse(from.rank, operation{frame: frame{kind: frameReply, requestID: f.requestID}})
	return nil
}

// tryDirectAccess sets h up for the direct path if the segment is this rank's own, or if its memory
// can be mapped. Otherwise h is left to use the other paths.
func (h *Handle) tryDirectAccess(d *descriptor) {
	svc := h.service
	if s := svc.segments[h.id]; h.owner == svc.Rank && s != nil && s.generation == h.generation {
		h.segmentMemory, h.grant = s.segmentMemory, &s.ownGrant
	}
	mapper, ok := svc.pml.Endpoint(h.owner).(btl.Mapper)
	if !ok || !d.Direct || h.Bytes == 0 {
		return
	}
	grantBytes, grantErr := mapper.Map(d.Grant, int(unsafe.Sizeof(grant{})))
	block, controlErr := mapper.Map(d.Control, controlBytes(h.id >= firstPrivateID))
	data, dataErr := mapper.Map(d.Data, h.Bytes)
	if errors.Join(grantErr, controlErr, dataErr) == nil {
		h.grant, h.data = overlay[grant](grantBytes), data
		h.setControl(block)
	}
}

// FailedHandle returns a handle to no segment, whose every operation gives err.
func FailedHandle(err error) *Handle {
	h := &Handle{grant: new(grant)}
	h.endedErr.Store(&err)
	return h
}

// Generation tells h's segment from the others that have had its id.
func (h *Handle) Generation() uint64 { return h.generation }

// Mapping returns the segment's memory if access is direct, and otherwise nil. It is for a caller that makes
// plain copies by itself, and knows that the owner has not begun to unbind.
func (h *Handle) Mapping() []byte {
	if h.grant == nil {
		return nil
	}
	return h.data
}

// check returns the reason why h has ended, or nil if it is still usable.
func (h *Handle) check() error {
	if err := h.endedErr.Load(); err != nil {
		return *err
	}
	return nil
}

// beginDirect begins a direct access, during which the owner's Unbind cannot finish. If it returns
// nil, the caller must end the access with h.grant.leave.
func (h *Handle) beginDirect() error {
	if err := h.check(); err != nil {
		return err
	}
	if !h.grant.tryEnter(h.generation) {
		return ErrStale
	}
	return nil
}

// newOperation addresses f to h's segment.
func (h *Handle) newOperation(f frame, bytes []byte) operation {
	f.id, f.generation = h.id, h.generation
	return operation{frame: f, handle: h, bytes: bytes}
}

// enqueue queues an operation for the device or message path, and does not wait for it. On a direct
// handle that diverts the later operations too, unless this one is only an unlock.
func (h *Handle) enqueue(f frame, bytes []byte) error {
	if err := h.check(); err != nil {
		return err
	}
	return h.service.withEngineLock(func() error { return h.enqueueLocked(h.newOperation(f, bytes)) })
}

// enqueueLocked is the part of enqueue that runs with the engine's lock held.
func (h *Handle) enqueueLocked(op operation) error {
	if op.kind != frameUnlock {
		h.enqueued++
		h.unflushed.add(h)
		if h.grant != nil {
			h.diverted.Store(true)
		}
	}
	return h.service.queueRequest(h.owner, op)
}

// canGoDirect reports whether an operation that must keep its order can take the direct path: the
// memory is mapped, and no diverted operation could be overtaken.
func (h *Handle) canGoDirect() bool { return h.grant != nil && !h.diverted.Load() }

// roundTrip queues a request, and waits for its reply or the end of ctx. The end of ctx does not
// withdraw the request.
func (h *Handle) roundTrip(ctx context.Context, f frame) (requestID pml.ID, result pml.Result) {
	svc := h.service
	result.Err = svc.Engine.Do(func(*pml.PML) { requestID = svc.queueWithPromise(h.owner, h.newOperation(f, nil)) })
	if result.Err != nil {
		return 0, result
	}
	return requestID, svc.Engine.WaitPromise(ctx, requestID)
}
