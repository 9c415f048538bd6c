package coll

import (
	"math"
	"sync"
	"sync/atomic"

	"github.com/gorun-mpi/mpi/internal/cpu"
	"github.com/gorun-mpi/mpi/internal/fifo"
)

// A communicator's traffic is kept apart in several PML contexts, numbered id*contextsPerComm plus
// one of these offsets. The PML takes odd contexts to be the library's own.
const (
	pointToPointContext   = 0 // the program's sends and receives
	collectiveContext     = 1
	partitionSetupContext = 2 // pairs partitioned sends with their receives
	recoveryContext       = 3 // Agree and Shrink
	partitionContext      = 4 // the partitions
	subgroupContext       = 5 // AgreeOnID
	leadersContext        = 6 // joins two groups in an intercommunicator

	contextsPerComm = 8
)

// The offsets of the contexts that carry the program's messages, and of all.
var (
	programContexts = [...]uint64{pointToPointContext, partitionSetupContext, partitionContext, subgroupContext, leadersContext}
	allContexts     = [...]uint64{pointToPointContext, collectiveContext, partitionSetupContext, recoveryContext, partitionContext, subgroupContext, leadersContext}
)

// CommOf returns the id of the communicator that a PML context belongs to, and whether the context
// is the one for the program's point-to-point messages.
func CommOf(context uint64) (id uint64, pointToPoint bool) {
	return context / contextsPerComm, context%contextsPerComm == pointToPointContext
}

// A Comm is one rank's state for the collectives on one communicator. They run one at a time, in
// the order of the calls. Each has a sequence number, counted from 1, that is the same on all ranks.
type Comm struct {
	registry *Registry
	id       uint64 // the same on all members
	members  *Members
	rank     int // this rank's, in the communicator
	boundary int // where the second group starts, in an intercommunicator; otherwise zero

	calls    atomic.Int32 // running or queued; whoever raises it from zero owns the executor
	executor *executor    // nil until the first call

	mu    sync.Mutex // guards queue
	queue fifo.Queue[*queuedCall]

	// callState is twice the sequence number of the latest call, plus one once that call has ended.
	// The executor's owner writes it, and any goroutine may read it.
	callState cpu.Word

	// These two are written with the engine locked, and are nil while all is well.
	broken             atomic.Pointer[brokenState] // why collectives fail, and from which call on
	pointToPointBroken atomic.Pointer[brokenState] // why the program's messages fail; set once

	unanswered int // the announcements of a SparseExchange that await an answer; the engine's lock guards it

	partitionTags atomic.Int64 // how many tags the partitioned sends have taken

	ackedFailures atomic.Int32 // how many entries of the failure log the program has acknowledged

	agreementsBegun   atomic.Int32
	agreementsRunning atomic.Int32 // begun and not ended
	PartitionedRounds atomic.Int32 // likewise; package partitioned counts them
	agreementFailed   atomic.Bool  // an agreement ended with an error, so no later one can run
	// missedDecision means that this rank gave up an Agree. The program's next Agree may be a retry
	// of that one, and must not be paired with the other ranks' next.
	missedDecision atomic.Bool
	watchOrder     watchOrder
}

// contextOf returns the PML context at an offset, such as collectiveContext, of a communicator.
func contextOf(id, offset uint64) uint64 { return id*contextsPerComm + offset }

func (c *Comm) context(offset uint64) uint64 { return contextOf(c.id, offset) }

// Context returns the PML context for the program's point-to-point messages.
func (c *Comm) Context() uint64 { return c.context(pointToPointContext) }

// LeadersContext returns the PML context in which the leaders of two groups meet. The tags are the
// program's, but never match its messages.
func (c *Comm) LeadersContext() uint64 { return c.context(leadersContext) }

// TakePartitionTags reserves a tag for each of a partitioned send's n partitions, and returns the first. It
// returns false if the tags have run out.
func (c *Comm) TakePartitionTags(n int) (first int, ok bool) {
	end := c.partitionTags.Add(int64(n))
	return int(end) - n, end <= math.MaxInt32
}

// PartitionContexts returns the PML contexts in which partitioned sends find their receives, and
// in which the partitions travel.
func (c *Comm) PartitionContexts() (setup, data uint64) {
	return c.context(partitionSetupContext), c.context(partitionContext)
}

// Cancel ends the collectives that have not finished, and so breaks the communicator.
func (c *Comm) Cancel() {
	firstUnfinished := int32((c.callState.Load()+1)/2) & math.MaxInt32
	c.markBroken(notice{Reason: reasonCancelled, From: max(firstUnfinished, 1), Culprit: int32(c.rank)})
}

// latestCall returns the sequence number of the latest call to have begun, or zero if none has.
func (c *Comm) latestCall() int32 { return int32(c.callState.Load() / 2) }

// finishFree carries out [Comm.Free] once the earlier calls have ended. The caller owns the
// executor.
func (c *Comm) finishFree() {
	if x := c.executor; x != nil && x.schedule.area != nil {
		c.leaveArea(x.schedule.area.ranks[0])
		x.schedule.area = nil
	}
	c.registry.recordFreed(c)
}
