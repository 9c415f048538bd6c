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

// The ids from 0 to MaxID are the program's, and those above are the library's.
const (
	MaxID = 1<<30 - 1

	AnyID     = -1 // the lowest free one of the program's
	PrivateID = -2 // one of the library's

	firstPrivateID = MaxID + 1
)

// A Segment is memory that this rank opens to others.
type Segment struct {
	memory
	ID         int
	generation uint64 // never the same for two of a rank's segments
	signature  uint64
	own        grant  // admits this rank
	block      []byte // of the heap, for control and notifications

	closing    bool
	reported   int // how many of the logged failures its waits have seen
	admitted   map[int]admission
	sleeps     uint64 // of those who wait for a notification, so far
	windowLock windowLock
	backlog    *backlog        // nil unless frames wait for the atomic lock
	lostWrites map[int]verdict // by rank, why an accumulation of its was dropped
}

// An admission is what the owner has set up for one rank.
type admission struct {
	grant   *grant   // nil unless access is direct
	device  btl.RDMA // nil unless it has registered the memory
	region  btl.Region
	atomics bool // the device may do them
	late    bool // the rank had failed already, which Register reports
}

// FreeID returns the lowest id that no segment has.
func (n *Service) FreeID() (id int) {
	n.Engine.Locked(func(*pml.PML) { id = int(n.ids[0].lowestFree()) })
	return id
}

// Bind makes a segment of data, which it borrows until Unbind.
func (n *Service) Bind(id int, data []byte, signature uint64) (*Segment, error) {
	block, err := n.Heap.Alloc(controlBytes(id == PrivateID))
	if err != nil {
		return nil, err
	}
	s := &Segment{memory: memory{node: n, data: data}, block: block, signature: signature, admitted: map[int]admission{}}
	s.setControl(block)
	err = n.locked(func() error {
		switch s.ID = id; id {
		case AnyID:
			s.ID = int(n.ids[0].lowestFree())
		case PrivateID:
			s.ID = firstPrivateID + int(n.ids[1].lowestFree())
		}
		if n.segments[uint32(s.ID)] != nil {
			return ErrIDInUse
		}
		n.ids[s.ID/firstPrivateID].add(uint32(s.ID % firstPrivateID))
		n.generations++
		s.generation, n.segments[uint32(s.ID)] = n.generations, s
		s.own.generation.Store(s.generation)
		return nil
	})
	if err != nil {
		return nil, errors.Join(err, n.Heap.Free(block))
	}
	return s, nil
}

func (s *Segment) frame(k kind) frame {
	return frame{kind: k, id: uint32(s.ID), generation: s.generation}
}

// Register returns once each of the ranks can open the segment.
func (s *Segment) Register(ctx context.Context, ranks []int32) error {
	n := s.node
	var tickets []pml.ID
	err := n.locked(func() error {
		if s.closing {
			return ErrStale
		}
		for _, rank := range ranks {
			body, _ := binary.Append(nil, wire, s.admit(int(rank)))
			tickets = append(tickets, n.ask(int(rank), operation{frame: s.frame(register), bytes: body}))
		}
		return nil
	})
	for _, ticket := range tickets {
		if result := n.Engine.WaitPromise(ctx, ticket); err == nil {
			err = result.Err
		}
	}
	return err
}

// admit sets up the best way that works. Failing any, messages still do.
func (s *Segment) admit(rank int) descriptor {
	n, endpoint := s.node, s.node.pml.Endpoint(rank)
	a, again := s.admitted[rank]
	if !again {
		a.late = n.Failures.Has(rank)
	}
	d := descriptor{Bytes: uint64(len(s.data)), Signature: s.signature}
	data, shared := n.Heap.Locate(s.data)
	if _, maps := endpoint.(btl.Mapper); maps && shared && !again {
		a.grant = n.newGrant(rank, s.generation)
	}
	if a.grant != nil {
		d.Direct, d.Data = true, data
		d.Grant, _ = n.Heap.Locate(bytesOf(a.grant))
		d.Control, _ = n.Heap.Locate(s.block)
	} else if device, ok := endpoint.(device); ok && len(s.data) > 0 && !again {
		if region, err := device.Register(s.data, btl.RemoteAny); err == nil {
			a.device, a.region = device, region
		}
		a.atomics = a.device != nil && device.Coherent() && s.makeCoherent()
	}
	d.Device, d.Atomics, d.Key = a.device != nil, a.atomics, a.region.Key
	s.admitted[rank] = a
	return d
}

// makeCoherent has the processors use atomic instructions, so that a device may
// work beside them. It fails if one is in the middle of an operation with plain ones.
func (s *Segment) makeCoherent() bool {
	if s.control.coherent.Load() != 0 {
		return true
	}
	if s.lock(enginePatience).refusal != accepted {
		return false
	}
	s.control.coherent.Store(1)
	s.unlock()
	return true
}

// newGrant returns nil if there is no memory for one.
func (n *Service) newGrant(rank int, generation uint64) (g *grant) {
	p := n.peer(rank)
	if last := len(p.spare) - 1; last >= 0 {
		g, p.spare = p.spare[last], p.spare[:last]
	} else if block, err := n.Heap.Alloc(int(unsafe.Sizeof(*g))); err == nil {
		g = overlay[grant](block)
	} else {
		return nil
	}
	g.generation.Store(generation)
	return g
}

// Unbind ends the segment. Once it has begun it runs to its end, when nothing
// touches the memory any more.
func (s *Segment) Unbind(ctx context.Context) error {
	if ctx.Err() != nil {
		return progress.CancelError(ctx)
	}
	n := s.node
	var tickets []pml.ID
	if err := n.locked(func() (err error) { tickets, err = s.revoke(); return err }); err != nil {
		return err
	}
	for _, ticket := range tickets {
		n.Engine.WaitPromise(context.Background(), ticket) // a rank that has failed is as good as one that has answered
	}
	n.awaitMarks(&s.own, n.Rank)
	for rank, a := range s.admitted {
		if a.grant != nil {
			n.awaitMarks(a.grant, rank)
		}
	}
	if err := n.locked(s.forget); err != nil {
		return err
	}
	return n.Heap.Free(s.block)
}

// revoke returns the promises of the ranks whose devices may be using the memory.
func (s *Segment) revoke() (tickets []pml.ID, err error) {
	if s.closing {
		return nil, ErrStale
	}
	n := s.node
	s.closing = true
	s.own.generation.Store(0)
	n.pml.Note(n.Rank, nil) // for those who wait for a notification
	s.drainBacklog()        // which refuses it all
	s.refuseLockers()
	for _, rank := range slices.Sorted(maps.Keys(s.admitted)) { // in an order that a simulation can replay
		a := s.admitted[rank]
		if a.grant != nil {
			a.grant.generation.Store(0)
		}
		if a.device != nil {
			tickets = append(tickets, n.ask(rank, operation{frame: s.frame(revoke)}))
		} else {
			_ = n.request(rank, operation{frame: s.frame(revoke)})
		}
	}
	return tickets, nil
}

// awaitMarks waits for no more than a copy, unless its rank is stopped.
func (n *Service) awaitMarks(g *grant, rank int) {
	for delay := nextPause(0); g.marks.Load() != 0 && !n.Failures.Has(rank); delay = nextPause(delay) {
		time.Sleep(delay)
	}
	acquired(&g.generation)
}

func (s *Segment) forget() error {
	n := s.node
	for rank, a := range s.admitted {
		if a.device != nil {
			a.device.Deregister(a.region)
		}
		if a.grant != nil {
			n.peer(rank).spare = append(n.peer(rank).spare, a.grant)
		}
	}
	delete(n.segments, uint32(s.ID))
	n.ids[s.ID/firstPrivateID].remove(uint32(s.ID % firstPrivateID))
	return nil
}
