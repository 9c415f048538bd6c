package coll

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/gorun-mpi/mpi/pml"
)

// In a SparseExchange no rank knows who will send to it. As in Hoefler, Siebert and Lumsdaine's
// nonblocking consensus, a barrier tells it when it has heard from them all:
//
//  1. A rank announces each of its messages with a note that has the length. The receiver's engine
//     keeps the announcement and answers it, whatever the receiver's program is doing.
//  2. Once a rank has all its answers, it enters a barrier.
//  3. After the barrier, every announcement has been kept. Each rank makes room for its messages,
//     and all of them move in one round.
//
// So a rank's cost is that of its own messages and a barrier.

// Sparse holds the arguments of a SparseExchange.
type Sparse struct {
	Messages []SparseMessage // at most one for each rank
	// Allocate returns the buffer for a message of that many bytes from a rank. It is called as
	// Call.Then is.
	Allocate func(source, bytes int) []byte
}

// A SparseMessage is the data for one rank of the communicator.
type SparseMessage struct {
	Destination int
	Data        []byte
}

// An announcement says that a peer has a message for this rank.
type announcement struct {
	sequence int32 // of the call
	peer     int32 // a rank of the job
	bytes    int
}

// sparseNoteBytes is the length of an announcement or an answer, whose fields are little-endian:
//
//	| reason 1 | communicator id 8 | sequence 4 | bytes 8 |
const sparseNoteBytes = 21

// planSparse plans the first two stages, and an action that plans the third.
func (x *executor) planSparse(s *Sparse) {
	x.sparse = s
	x.all.add(stepAnnounce, 0)
	x.hierarchy.barrier(&x.all)
	x.all.addAction(func() {
		for _, a := range x.takeAnnouncements() {
			x.all.startReceive(a.peer, s.Allocate(x.comm.members.Rank(a.peer), a.bytes))
		}
		for _, m := range s.Messages {
			x.all.startSend(x.all.peer(m.Destination), m.Data)
		}
		x.all.waitAll()
	})
}

// announce runs a stepAnnounce, and reports whether the call has suspended.
func (x *executor) announce() (suspended bool) {
	c := x.comm
	err := x.engine().Do(func(p *pml.PML) {
		note := [sparseNoteBytes]byte{byte(reasonAnnouncement)}
		binary.LittleEndian.PutUint64(note[1:], c.id)
		binary.LittleEndian.PutUint32(note[9:], uint32(x.sequence))
		c.unanswered = len(x.sparse.Messages)
		for _, m := range x.sparse.Messages {
			binary.LittleEndian.PutUint64(note[13:], uint64(len(m.Data)))
			p.Note(int(x.all.peer(m.Destination)), note[:])
		}
	})
	x.fail(pml.NoPeer, err)
	if !x.blocking {
		suspended = x.engine().Suspend(x, nil, (*answers)(x))
		if suspended {
			return true
		}
	}
	x.awaitAnswers()
	return false
}

// awaitAnswers fails the call unless every announcement gets its answer. A blocking call waits
// here. A nonblocking call's wait has already ended.
func (x *executor) awaitAnswers() {
	err := x.engine().WaitCondition(x, (*answers)(x))
	if b := x.comm.brokenAt(x.sequence); err == nil && b != nil {
		err = b.err
	}
	x.fail(pml.NoPeer, err)
}

// answers is an executor as the progress.Condition that its announcements have been answered, or
// that the communicator has broken.
type answers executor

// Met implements progress.Condition.
func (a *answers) Met() bool { return a.comm.unanswered <= 0 || a.comm.brokenAt(a.sequence) != nil }

// Arm implements progress.Condition. It has nothing to do, since answers arrive as frames.
func (*answers) Arm() {}

// takeAnnouncements removes the announcements for the present call, and returns them. Those that
// stay are from ranks that have already begun the next call.
func (x *executor) takeAnnouncements() (taken []announcement) {
	r, id := x.comm.registry, x.comm.id
	x.engine().Locked(func(*pml.PML) {
		rest := slices.DeleteFunc(r.announcements[id], func(a announcement) bool {
			if a.sequence == x.sequence && x.comm.members.Rank(a.peer) >= 0 {
				taken = append(taken, a)
			}
			return atOrAfter(x.sequence, a.sequence)
		})
		if len(rest) == 0 {
			delete(r.announcements, id)
		} else {
			r.announcements[id] = rest
		}
	})
	return taken
}

// onSparseNote counts an answer, or keeps an announcement and answers it. The engine is locked.
func (r *Registry) onSparseNote(p *pml.PML, peer int, note []byte) {
	id := binary.LittleEndian.Uint64(note[1:])
	r.mu.Lock()
	c := r.comms[id]
	exists := c != nil || r.ensurePending(id) != nil
	r.mu.Unlock()
	if reason(note[0]) == reasonAnswer {
		if c != nil {
			c.unanswered--
		}
		return
	}
	if exists {
		if r.announcements == nil {
			r.announcements = map[uint64][]announcement{}
		}
		r.announcements[id] = append(r.announcements[id], announcement{
			sequence: int32(binary.LittleEndian.Uint32(note[9:])), peer: int32(peer),
			bytes: int(binary.LittleEndian.Uint64(note[13:]) & math.MaxInt),
		})
	}
	answer := [sparseNoteBytes]byte(note)
	answer[0] = byte(reasonAnswer)
	p.Note(peer, answer[:])
}
