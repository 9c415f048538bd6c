package coll

import (
	"encoding/binary"
	"slices"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/pml"
)

// callsBeforeArea is how many calls a communicator makes before a short one sets up a shared area,
// so that a communicator that is hardly used costs no shared memory.
const callsBeforeArea = 8

// areaState is what the algorithms know of the communicator's shared area. It is part of the
// schedule, and lasts from call to call.
type areaState struct {
	area           *sharedArea // nil unless a setup has succeeded
	maySetUpArea   bool        // shared memory is available, and no setup has been tried
	pastFirstCalls bool        // the communicator has made more than callsBeforeArea calls
	// setupGroup, unless nil, is the ranks that have just asked for an area. The plan that is being
	// made will be dropped, and the call planned again after the setup.
	setupGroup *group
}

// requestArea returns the shared area of local, the communicator's ranks on this host, for a call of
// that many bytes. It returns nil if there is no area, or if the call is too long to gain from it.
//
// If there is no area yet and it is time to have one, requestArea also sets setupGroup. The setup is
// collective, so all members of local must ask in the same call, about the same number of bytes.
func (s *areaState) requestArea(local *group, bytes int) *sharedArea {
	if local.size() > maxMembersWithLongSlots && bytes > slotBytesFor(local.size()) {
		return nil
	}
	if s.maySetUpArea && (s.pastFirstCalls || bytes >= mediumBlock) {
		s.maySetUpArea = false
		s.setupGroup = new(*local)
	}
	return s.area
}

// A member's status after it has tried to map the area. The outcome of a setup is the greatest of
// the members' statuses.
const (
	areaMapped byte = iota
	areaMappedOversubscribed
	areaNotMapped
)

// An areaSetup gives a shared area to all the members of a group, or to none. It runs as the first
// steps of the call that asked for the area:
//
//  1. The leader, member 0, allocates the memory and sends each member its offset.
//  2. Each member maps the memory, and sends the leader its status.
//  3. The leader broadcasts the outcome.
type areaSetup struct {
	executor *executor
	members  *group
	memory   []byte  // the area; empty if this member could not allocate or map it
	offset   [8]byte // of the area in the leader's heap
	status   [1]byte // this member's
	statuses []byte  // all the members'; only at the leader
	outcome  [1]byte
	decided  bool // this member is the leader, and has worked out the outcome
}

// planAreaSetup plans the setup that setupGroup asks for. The last step plans call, with the area
// if the setup succeeded and with messages if it did not.
func (x *executor) planAreaSetup(call Call) {
	g := x.schedule.setupGroup
	s := &areaSetup{executor: x, members: g}
	x.schedule.setupGroup = nil
	x.setup = s
	if g.me == 0 {
		s.allocate()
		for i := 1; i < g.size(); i++ { // not by a tree: to map, a member must connect to the leader
			g.send(g.peer(i), s.offset[:])
		}
	} else {
		g.receive(g.peer(0), s.offset[:])
		g.addAction(s.mapArea)
	}
	gatherLinear(g, s.status[:], &blockLayout{Blocks{Data: s.statuses}, 1}, 0)
	if g.me == 0 {
		g.addAction(s.decide)
	}
	bcastBinomial(g, s.outcome[:])
	g.addAction(func() {
		x.setup = nil
		if s.outcome[0] != areaNotMapped {
			x.schedule.area = newSharedArea(x, g, s.memory, s.outcome[0] == areaMappedOversubscribed)
		}
		x.dispatch(&call)
	})
}

// allocate gets the area's memory from the leader's heap.
func (s *areaSetup) allocate() {
	c := s.executor.comm
	s.memory = c.registry.allocateArea(c.id, s.members.ranks)
	s.statuses = make([]byte, s.members.size())
	offset, _ := c.registry.Heap.Locate(s.memory) // if there is no memory, the leader's status says so
	binary.LittleEndian.PutUint64(s.offset[:], offset)
	s.setStatus()
}

// mapArea maps the leader's memory into another member's process.
func (s *areaSetup) mapArea() {
	_ = s.executor.engine().Do(func(p *pml.PML) { // a closed engine fails the next step
		if mapper, ok := p.Endpoint(int(s.members.peer(0))).(btl.Mapper); ok {
			s.memory, _ = mapper.Map(binary.LittleEndian.Uint64(s.offset[:]), areaBytes(s.members.size()))
		}
	})
	s.setStatus()
}

func (s *areaSetup) setStatus() {
	if len(s.memory) == 0 {
		s.status[0] = areaNotMapped
	} else if s.executor.comm.registry.Oversubscribed {
		s.status[0] = areaMappedOversubscribed
	}
}

// decide works out the outcome, at the leader, once all the statuses have arrived.
func (s *areaSetup) decide() {
	s.outcome[0] = slices.Max(s.statuses)
	s.decided = true
	if s.outcome[0] == areaNotMapped {
		s.removeAllUsers()
	}
}

// removeAllUsers lets the leader's memory be freed. It is safe only if no member will ever be told
// that it may use the area.
func (s *areaSetup) removeAllUsers() {
	c := s.executor.comm
	c.registry.removeAreaUsers(c.id, s.members.ranks...)
}

// abandon ends a setup whose call has failed. If the leader has decided, some members may be using
// the area already, so the memory stays allocated until each has left.
func (s *areaSetup) abandon() {
	if s.members.me == 0 && !s.decided {
		s.removeAllUsers()
	}
	s.executor.setup = nil
	s.executor.comm.leaveArea(s.members.peer(0))
}
