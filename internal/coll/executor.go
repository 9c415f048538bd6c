package coll

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/gorun-mpi/mpi/internal/cpu"
	"github.com/gorun-mpi/mpi/internal/progress"
	"github.com/gorun-mpi/mpi/internal/reduce"
	"github.com/gorun-mpi/mpi/pml"
)

// An executor plans a communicator's calls and runs their steps, one call at a time. A call is
// begin, then advance until it reports that the call is over, then end. Only the executor's owner
// may use it; see queue.go.
//
// A call can wait for three things: the messages of a round, the other members at a barrier of the
// shared area, and the answers to the announcements of a SparseExchange. A blocking call waits in
// the engine. A nonblocking one suspends, and the goroutine whose poll ends the wait calls Resume.
// That is the only difference between the two.
//
// The executor passes itself to the engine as the context of each wait, so that the engine can call
// Overdue if the wait drags on.
type executor struct {
	context.Context // the caller's; nil between calls
	comm            *Comm

	// The present call.
	kind          Kind
	blocking      bool
	recoverPanics bool                        // a panic in operate must not reach the goroutine
	operate       func(dst, low, high []byte) // the operation of a reduction
	messageType   pml.Type                    // gives the call's messages their label and signature
	sequence      int32                       // the call's number, and its messages' tag
	nextStep      int                         // an index into schedule.steps
	err           error                       // the first error, which ends the call

	request pml.ID                // what a nonblocking call completes, or noRequest
	root    int32                 // for the request's result
	then    func() (*Call, error) // see Call.Then

	views  viewState // see views.go
	sparse *Sparse   // the present call's, or nil

	schedule  schedule
	all       group // all the communicator's ranks
	hierarchy hierarchy
	sides     *sides // nil unless the communicator is an intercommunicator
	round     round
	setup     *areaSetup // nil unless the call is setting up the shared area

	// For finding mismatched calls; see audit.go.
	history          [historyLength]callRecord // the latest calls, at sequence%historyLength
	lastSynchronized int32                     // the latest synchronizing call that succeeded
}

var _ progress.Task = (*executor)(nil)

func newExecutor(c *Comm) *executor {
	x := &executor{comm: c, messageType: pml.Type{Size: 1}}
	x.schedule.maySetUpArea = c.registry.SharedMemory
	hosts := c.members.placement(c.registry.Hosts)
	x.all = group{schedule: &x.schedule, ranks: c.members.Ranks, me: c.rank, local: len(hosts.leaders) == 1}
	// Two levels gain nothing with one host, or with one rank on each host.
	if x.all.local || len(hosts.leaders) == x.all.size() || !c.registry.Hierarchy {
		hosts = nil
	}
	x.hierarchy = newHierarchy(&x.all, hosts, &c.registry.Tuning)
	if c.boundary > 0 {
		x.sides = newSides(&x.all, c.boundary)
	}
	return x
}

// begin gives a call its sequence number, records it in the history, and plans it. If the
// communicator is broken or a member has died, begin sets x.err instead of planning. It keeps no
// pointer to call.
//
// It sets the fields one by one. Copying a whole struct that was just written in words stalls the
// processor, for about a fifth of the time of a short call.
func (x *executor) begin(ctx context.Context, call *Call, blocking bool) {
	c := x.comm
	x.Context = ctx
	x.kind = call.Kind
	x.operate = call.Op.Combine
	x.views.Joined = call.Views
	x.nextStep = 0
	x.err = nil
	x.blocking = blocking
	x.recoverPanics = !blocking && call.Op.ID == reduce.User // any goroutine may run the steps
	x.sequence = (x.sequence + 1) & math.MaxInt32
	cpu.Release(&c.callState, 2*uint64(x.sequence))

	first, second := call.label()
	x.messageType.Signature = call.Type.Signature
	x.messageType.Label[0], x.messageType.Label[1] = first, second

	record := &x.history[x.sequence%historyLength]
	record.Rank = int32(c.rank)
	record.Sequence = x.sequence
	record.ElementSize = uint32(call.Type.Size)
	record.Signature = call.Type.Signature
	record.Label[0], record.Label[1] = first, second

	if b := c.brokenAt(x.sequence); b != nil {
		x.err = b.report(x.sequence)
	} else if f := c.firstFailure(); f != nil {
		x.fail(f.Peer, f.Err)
	} else {
		x.plan(call)
	}
}

// plan fills the schedule with this rank's steps for call.
func (x *executor) plan(call *Call) {
	// On an intercommunicator, the ranks that take no part in a rooted call do not know its root.
	if x.hierarchy.CheckFirst && (x.sides == nil || !call.Kind.Rooted()) {
		barrierDissemination(&x.all) // its messages carry the call's label
	}
	s := &x.schedule
	checkSteps := len(s.steps)
	s.pastFirstCalls = x.sequence > callsBeforeArea
	x.dispatch(call)
	if s.setupGroup != nil {
		// An algorithm has asked for a shared area. Drop the plan, which had to do without one: the
		// setup's last step plans the call again.
		s.truncate(checkSteps)
		s.discardScratch()
		x.planAreaSetup(*call)
	}
}

// advance runs steps until the call is over, having finished or failed, or until it has suspended.
// After a suspension the caller must not touch the executor, since another goroutine may have
// resumed the call already. A blocking call never suspends.
func (x *executor) advance() (over bool) {
	for x.err == nil && x.nextStep < len(x.schedule.steps) {
		s := &x.schedule.steps[x.nextStep]
		x.nextStep++
		if x.views.Joined != nil && s.kind <= stepCombine {
			x.runOnViews(s)
			continue
		}
		suspended := false
		switch s.kind {
		case stepCopy:
			cpu.Copy(s.buffer(s.dst), s.buffer(s.src))
		case stepCopyBypass:
			cpu.CopyBypass(s.buffer(s.dst), s.buffer(s.src))
		case stepCombine:
			x.combine(s.buffer(s.dst), s.buffer(s.src), s.buffer(s.high))
		case stepAreaBarrier:
			suspended = x.runAreaBarrier()
		case stepAnnounce:
			suspended = x.announce()
		case stepPackRows:
			x.hierarchy.hosts.packRows(s.buffer(s.dst), s.buffer(s.src), int(s.peer))
		case stepUnpackRows:
			x.hierarchy.hosts.unpackRows(s.buffer(s.dst), s.buffer(s.src), int(s.peer))
		case stepAction:
			x.schedule.actions[s.bytes]()
		default:
			suspended = x.runMessageStep(s)
		}
		if suspended {
			return false
		}
	}
	return true
}

// Resume implements [progress.Task]. It finishes the step at which a nonblocking call suspended,
// and runs the steps that follow.
func (x *executor) Resume() {
	switch x.schedule.steps[x.nextStep-1].kind {
	case stepAreaBarrier:
		x.finishAreaBarrier()
	case stepAnnounce:
		x.awaitAnswers()
	default:
		x.finishRound()
	}
	c := x.comm
	handedOff := c.advanceNonblocking()
	if handedOff {
		c.runQueue()
	}
}

// end cleans up after a call that is over, and returns the call's error.
func (x *executor) end() error {
	if x.setup != nil {
		x.setup.abandon()
	}
	if x.views.Joined != nil {
		x.views.reset()
	}
	x.sparse = nil
	x.checkLeftoverMessages()
	x.schedule.reset()
	cpu.Release(&x.comm.callState, 2*uint64(x.sequence)+1)
	x.Context = nil
	return x.err
}

// Call implements [progress.Supervised]. It identifies the present call, for reports of stalls.
func (x *executor) Call() (string, uint64, int32) {
	return x.kind.String(), x.comm.context(collectiveContext), x.sequence
}

func (x *executor) engine() *progress.Engine { return x.comm.registry.Engine }

// combine stores low op high in dst.
func (x *executor) combine(dst, low, high []byte) {
	if x.recoverPanics {
		x.combineAndRecover(dst, low, high)
	} else {
		x.operate(dst, low, high)
	}
}

// combineAndRecover is combine, but turns a panic in the operation into the call's error.
func (x *executor) combineAndRecover(dst, low, high []byte) {
	defer func() {
		if value := recover(); value != nil {
			x.failAfterPanic(fmt.Errorf("%w: the reduction's operation panicked: %v", ErrBroken, value))
		}
	}()
	x.operate(dst, low, high)
}

// failAfterPanic fails the call with err, and breaks the communicator, since the other ranks may be
// waiting for the steps that remain.
func (x *executor) failAfterPanic(err error) {
	x.err = err
	x.comm.markBroken(notice{Reason: reasonPanicked, From: x.sequence, Culprit: int32(x.comm.rank)})
}

// fail ends the call with err, unless err is nil or the call has failed already. Peer is the rank
// of the job that the failed operation involved, or negative for none.
//
// A cancellation or a death leaves the ranks out of step for good, so fail then breaks the
// communicator, which tells the other ranks.
func (x *executor) fail(peer int32, err error) {
	if err == nil || x.err != nil {
		return
	}
	x.err = err
	n := notice{Reason: reasonCancelled, From: x.sequence, Culprit: int32(x.comm.rank)}
	switch b := x.comm.brokenAt(x.sequence); {
	case b != nil && errors.Is(err, b.err): // the operation failed because the communicator broke
		x.err = b.report(x.sequence)
		return
	case errors.Is(err, pml.ErrPeerFailed) && peer >= 0:
		n.Reason, n.Culprit = reasonPeerDied, peer
	case !errors.Is(err, pml.ErrCancelled):
		return // the engine has closed
	}
	x.comm.markBroken(n)
}
