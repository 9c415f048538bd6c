package coll

import (
	"math"
	"sync"
	"sync/atomic"

	"github.com/gorun-mpi/mpi/internal/cpu"
	"github.com/gorun-mpi/mpi/internal/fifo"
)

// A communicator's id gives it these contexts. Odd ones are the library's.
const (
	messages    = 0
	collectives = 1
	recovery    = 3

	contextsEach = 4
)

// CommOf returns the id of the team that has a context, and whether that is the
// one for the program's own messages.
func CommOf(context uint64) (id uint64, programs bool) {
	return context / contextsEach, context%contextsEach == messages
}

// A Comm is one rank's view of the collectives on one communicator. They run one
// at a time, in the order of the calls.
type Comm struct {
	registry *Registry
	id       uint64
	members  *Members
	rank     int

	calls    atomic.Int32 // running or queued; whoever raises it from zero has the turn
	executor *executor    // nil until the first call

	mu    sync.Mutex
	queue fifo.Queue[*queuedCall]

	stage         cpu.Word // twice the number of the latest call, plus one once that has ended
	breach        atomic.Pointer[breach]
	messagesEnded atomic.Pointer[breach] // the first to have ended the program's messages
	acknowledged  atomic.Int32           // how many of the logged failures the program knows of

	agreements atomic.Int32 // begun
	agreeing   atomic.Int32 // begun and not ended
	disagreed  atomic.Bool  // one of them did not finish
	// missedVerdict means that this rank gave up an Agree. Its next may be a second try,
	// which must not be paired with the others' next.
	missedVerdict atomic.Bool
	watchOrder    watchOrder
}

func contextOf(id, which uint64) uint64 { return id*contextsEach + which }

func (t *Comm) context(which uint64) uint64 { return contextOf(t.id, which) }

// Context is that of the program's messages.
func (t *Comm) Context() uint64 { return t.context(messages) }

// Cancel ends the collectives that have not finished, and so breaks the team.
func (t *Comm) Cancel() {
	unfinished := int32((t.stage.Load()+1)/2) & math.MaxInt32
	t.breakOff(notice{Reason: cancelled, From: max(unfinished, 1), Culprit: int32(t.rank)})
}

func (t *Comm) entered() int32 { return int32(t.stage.Load() / 2) }

// release lets go of what the team holds. It is called with the turn.
func (t *Comm) release() {
	if x := t.executor; x != nil && x.schedule.board != nil {
		t.leaveBoard(x.schedule.board.ranks[0])
		x.schedule.board = nil
	}
	t.registry.retire(t)
}
