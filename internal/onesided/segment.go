package onesided

import (
	"context"
	"encoding/binary"
	"errors"
	"maps"
	"slices"
	"time"
	"unsafe"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/internal/progress"
	"github.com/gorun-mpi/mpi/pml"
)

// Segment ids from 0 to MaxID belong to the program. The ids above are private: the library uses
// them for windows.
const (
	MaxID = 1<<30 - 1

	AnyID     = -1 // asks Bind for the lowest free id of the program's
	PrivateID = -2 // asks Bind for a free private id

	firstPrivateID = MaxID + 1
)

// A Segment is memory that this rank owns and opens to other ranks.
type Segment struct {
	segmentMemory
	ID           int
	generation   uint64 // never the same for two segments of one rank
	signature    uint64 // of the element type
	ownGrant     grant  // for this rank's own direct accesses
	controlBlock []byte // the heap block that holds control and notifications; nil after BindShared

	// The engine's lock guards these.
	closing       bool                 // Unbind has begun
	failuresSeen  int                  // how much of the failure log the notification waits have read
	registrations map[int]registration // by rank; does not change once closing is set
	sleepCount    uint64               // how often a notification wait has prepared to sleep
	windowLock    windowLock
	backlog       *backlog       // nil unless frames are waiting for the atomic lock
	releaseData   func()         // ends the caching of registrations within data; may be nil
	lostWrites    map[int]status // by rank: why an accumulation from that rank was dropped
}

// A registration is what the owner has set up so that one rank can reach a segment.
type registration struct {
	grant         *grant     // nil unless access is direct
	device        btl.RDMA   // nil unless the memory is registered with a device
	region        btl.Region // the device's registration
	deviceAtomics bool       // the device may do 64-bit atomics
	alreadyFailed bool       // the rank had failed before; Register reports that, so no wait does
}

// FreeID returns the lowest of the program's ids that no segment of this rank has.
func (svc *Service) FreeID() (id int) {
	svc.Engine.Locked(func(*pml.PML) { id = int(svc.ids[0].lowestFree()) })
	return id
}

// Bind makes a segment of data, which it borrows until Unbind. The id is from 0 to MaxID, or AnyID
// or PrivateID. The signature is that of the element type.
func (svc *Service) Bind(id int, data []byte, signature uint64) (*Segment, error) {
	block, err := svc.Heap.Alloc(controlBytes(id == PrivateID))
	if err != nil {
		return nil, err
	}
	s, err := svc.bind(id, data, block, signature)
	if err != nil {
		return nil, errors.Join(err, svc.Heap.Free(block))
	}
	s.controlBlock = block
	return s, nil
}

// bind does the work of Bind, with the given memory for the control block. The segment must not be
// used if there is an error.
func (svc *Service) bind(id int, data, control []byte, signature uint64) (*Segment, error) {
	s := &Segment{segmentMemory: segmentMemory{service: svc, data: data}, signature: signature, registrations: map[int]registration{}}
	s.setControl(control)
	return s, svc.withEngineLock(func() error {
		s.ID = id
		switch id {
		case AnyID:
			s.ID = int(svc.ids[0].lowestFree())
		case PrivateID:
			s.ID = firstPrivateID + int(svc.ids[1].lowestFree())
		}
		if svc.segments[uint32(s.ID)] != nil {
			return ErrIDInUse
		}
		svc.ids[s.ID/firstPrivateID].add(uint32(s.ID % firstPrivateID))
		svc.lastGeneration++
		s.generation = svc.lastGeneration
		svc.segments[uint32(s.ID)] = s
		s.ownGrant.generation.Store(s.generation)
		s.releaseData = svc.Heap.Retain(data)
		return nil
	})
}

// Generation tells s from the other segments that have had its id.
func (s *Segment) Generation() uint64 { return s.generation }

// newFrame returns a frame of kind k that names s.
func (s *Segment) newFrame(k frameKind) frame {
	return frame{kind: k, id: uint32(s.ID), generation: s.generation}
}

// Register opens the segment to the given ranks, and returns once each of them has its handle. It
// returns the first error, if any.
func (s *Segment) Register(ctx context.Context, ranks []int32) error {
	svc := s.service
	var requestIDs []pml.ID
	err := svc.withEngineLock(func() error {
		if s.closing {
			return ErrStale
		}
		for _, rank := range ranks {
			body, _ := binary.Append(nil, byteOrder, s.registerRank(int(rank)))
			requestIDs = append(requestIDs, svc.queueWithPromise(int(rank), operation{frame: s.newFrame(frameRegister), bytes: body}))
		}
		return nil
	})
	for _, requestID := range requestIDs {
		result := svc.Engine.WaitPromise(ctx, requestID)
		if err == nil {
			err = result.Err
		}
	}
	return err
}

// registerRank sets up the best path that works for a rank, and returns the descriptor to send it.
// It cannot fail, because messages need no setup. A rank that is registered again keeps the path
// that it has. The engine's lock is held.
func (s *Segment) registerRank(rank int) descriptor {
	svc := s.service
	endpoint := svc.pml.Endpoint(rank)
	reg, again := s.registrations[rank]
	if !again {
		reg.alreadyFailed = svc.Failures.Has(rank)
	}
	d := descriptor{Bytes: uint64(len(s.data)), Signature: s.signature}
	data, shared := svc.Heap.Locate(s.data)
	if _, canMap := endpoint.(btl.Mapper); canMap && shared && !again {
		reg.grant = svc.newGrant(rank, s.generation)
	}
	if reg.grant != nil {
		d.Direct, d.Data = true, data
		d.Grant, _ = svc.Heap.Locate(bytesOf(reg.grant))
		d.Control, _ = svc.Heap.Locate(s.controlBlock)
	} else if device, ok := endpoint.(device); ok && len(s.data) > 0 && !again {
		if region, err := device.Register(s.data, btl.RemoteAny); err == nil {
			reg.device, reg.region = device, region
		}
		if reg.device != nil && device.Coherent() {
			reg.deviceAtomics = s.makeCoherent()
		}
	}
	d.Device, d.Atomics, d.Key = reg.device != nil, reg.deviceAtomics, reg.region.Key
	s.registrations[rank] = reg
	return d
}

// makeCoherent makes every processor use atomic instructions on the segment's 64-bit words from now
// on, so that a device can update them at the same time. It switches under the atomic lock, since a
// holder may be in the middle of plain loads and stores. It returns false if it cannot get that
// lock.
func (s *Segment) makeCoherent() bool {
	if s.control.coherent.Load() != 0 {
		return true
	}
	st := s.lockAtomics(engineSpinTime)
	if st.code != statusOK {
		return false
	}
	s.control.coherent.Store(1)
	s.unlockAtomics()
	return true
}

// newGrant returns a grant that lets a rank into the segment of the given generation, or nil if the
// heap has no room for one.
func (svc *Service) newGrant(rank int, generation uint64) (g *grant) {
	p := svc.peer(rank)
	if last := len(p.freeGrants) - 1; last >= 0 {
		g, p.freeGrants = p.freeGrants[last], p.freeGrants[:last]
	} else if block, err := svc.Heap.Alloc(int(unsafe.Sizeof(*g))); err == nil {
		g = overlay[grant](block)
	} else {
		return nil
	}
	g.generation.Store(generation)
	return g
}

// Unbind ends the segment and frees its id. When it returns nil, nothing touches the memory any
// more. It checks ctx only at the start: once begun, it runs to its end.
func (s *Segment) Unbind(ctx context.Context) error {
	if ctx.Err() != nil {
		return progress.CancelError(ctx)
	}
	svc := s.service
	var requestIDs []pml.ID
	err := svc.withEngineLock(func() (err error) {
		requestIDs, err = s.revoke()
		return err
	})
	if err != nil {
		return err
	}
	for _, requestID := range requestIDs {
		// The result does not matter: a rank that has failed starts no more transfers either.
		svc.Engine.WaitPromise(context.Background(), requestID)
	}
	svc.waitForAccesses(&s.ownGrant, svc.Rank)
	for rank, reg := range s.registrations {
		if reg.grant != nil {
			svc.waitForAccesses(reg.grant, rank)
		}
	}
	if err := svc.withEngineLock(s.releaseResources); err != nil || s.controlBlock == nil {
		return err
	}
	return svc.Heap.Free(s.controlBlock)
}

// revoke is the first step of Unbind: it stops new accesses on every path, and tells the registered
// ranks. It returns a promise for each rank whose device may still be using the memory. The
// engine's lock is held.
func (s *Segment) revoke() (requestIDs []pml.ID, err error) {
	if s.closing {
		return nil, ErrStale
	}
	svc := s.service
	s.closing = true
	s.ownGrant.generation.Store(0)
	svc.pml.Note(svc.Rank, nil) // wakes the goroutines that wait for a notification
	s.drainBacklog()            // refuses every frame, because closing is set
	s.failWindowLockWaiters()
	// Sorted, so that a simulation sends the same frames in the same order on every run.
	for _, rank := range slices.Sorted(maps.Keys(s.registrations)) {
		reg := s.registrations[rank]
		if reg.grant != nil {
			reg.grant.generation.Store(0)
		}
		if reg.device != nil {
			requestIDs = append(requestIDs, svc.queueWithPromise(rank, operation{frame: s.newFrame(frameRevoke)}))
		} else {
			_ = svc.queueRequest(rank, operation{frame: s.newFrame(frameRevoke)})
		}
	}
	return requestIDs, nil
}

// waitForAccesses waits until a rank has no direct access in progress under the revoked grant g, or
// has failed. That takes no longer than one copy, unless the rank is stopped. The engine's lock
// must not be held.
func (svc *Service) waitForAccesses(g *grant, rank int) {
	for delay := nextBackoff(0); g.accesses.Load() != 0 && !svc.Failures.Has(rank); delay = nextBackoff(delay) {
		time.Sleep(delay)
	}
	raceAcquire(&g.generation)
}

// releaseResources is the last step of Unbind: it deregisters the memory, keeps the grants for
// reuse, and frees the id. The engine's lock is held.
func (s *Segment) releaseResources() error {
	svc := s.service
	for rank, reg := range s.registrations {
		if reg.device != nil {
			reg.device.Deregister(reg.region)
		}
		if reg.grant != nil {
			svc.peer(rank).freeGrants = append(svc.peer(rank).freeGrants, reg.grant)
		}
	}
	if s.releaseData != nil {
		s.releaseData()
	}
	delete(svc.segments, uint32(s.ID))
	svc.ids[s.ID/firstPrivateID].remove(uint32(s.ID % firstPrivateID))
	return nil
}
