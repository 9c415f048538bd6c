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

// An executor plans a team's calls and runs their steps, one call at a time. It belongs
// to whoever has the team's turn.
//
// A call can wait for two things: the requests of a round, and the stamps of a board.
// A blocking call waits in the engine. A nonblocking one suspends, and the goroutine
// whose poll ends the wait resumes it. That is the only difference between the two.
type executor struct {
	context.Context // the caller's; nil between calls
	team            *Comm

	kind     Kind
	blocking bool
	guarded  bool // a panic in operate must not reach the goroutine that runs it
	operate  func(dst, low, high []byte)
	wire     pml.Type // of the call's messages, which carry its label
	sequence int32    // the call's number, and its messages' tag
	next     int      // the step to run
	err      error

	request pml.ID // of a nonblocking call, unless it is a stand-in
	root    int32  // for the request's result

	schedule  schedule
	all       group
	hierarchy hierarchy
	round     round
	setup     *boardSetup // while one is under way

	history [historyLength]sighting // by sequence
	settled int32                   // all ranks are known to have agreed up to this call
}

var _ progress.Task = (*executor)(nil)

func newExecutor(t *Comm) *executor {
	x := &executor{team: t, wire: pml.Type{Size: 1}}
	x.schedule.mayGetBoard = t.registry.SharedMemory
	hosts := t.members.placement(t.registry.Hosts)
	x.all = group{schedule: &x.schedule, ranks: t.members.Ranks, me: t.rank, local: len(hosts.leaders) == 1}
	if x.all.local || len(hosts.leaders) == x.all.size() || !t.registry.Hierarchy {
		hosts = nil
	}
	x.hierarchy = newHierarchy(&x.all, hosts, &t.registry.Tuning)
	return x
}

// begin numbers a call and plans it. It keeps no pointer to call.
//
// It sets the fields one by one: a copy of a whole struct that was just written in
// words stalls the processor, and that was a fifth of a short call.
func (x *executor) begin(ctx context.Context, call *Call, blocking bool) {
	t := x.team
	x.Context, x.kind, x.operate, x.next, x.err = ctx, call.Kind, call.Op.Combine, 0, nil
	x.blocking, x.guarded = blocking, !blocking && call.Op.ID == reduce.User
	x.sequence = (x.sequence + 1) & math.MaxInt32
	cpu.Release(&t.stage, 2*uint64(x.sequence))
	first, second := call.label()
	x.wire.Signature, x.wire.Label[0], x.wire.Label[1] = call.Type.Signature, first, second
	s := &x.history[x.sequence%historyLength]
	s.Rank, s.Sequence, s.Size = int32(t.rank), x.sequence, uint32(call.Type.Size)
	s.Signature, s.Label[0], s.Label[1] = call.Type.Signature, first, second

	if b := t.breachAt(x.sequence); b != nil {
		x.err = b.report(x.sequence)
	} else if f := t.firstFailure(0); f != nil {
		x.failed(f.Peer, f.Err)
	} else {
		x.plan(call)
	}
}

func (x *executor) plan(call *Call) {
	if x.hierarchy.CheckFirst {
		disseminate(&x.all)
	}
	s := &x.schedule
	checks := len(s.steps)
	s.wellUsed = x.sequence > boardAfter
	x.hierarchy.plan(&x.all, call)
	if s.wantsBoard != nil { // so these steps are not the ones to take
		s.truncate(checks)
		s.forgetScratch()
		x.planBoardSetup(*call)
	}
}

// advance runs steps until the call is over, and reports true, or until it has suspended.
// Then the executor is no longer the caller's: another goroutine may have resumed it already.
func (x *executor) advance() (over bool) {
	for x.err == nil && x.next < len(x.schedule.steps) {
		s := &x.schedule.steps[x.next]
		x.next++
		switch s.kind {
		case stepCopy:
			cpu.Copy(s.buffer(s.dst), s.buffer(s.src))
		case stepCopyBypass:
			cpu.CopyBypass(s.buffer(s.dst), s.buffer(s.src))
		case stepCombine:
			if x.guarded {
				x.combineGuarded(s)
			} else {
				x.operate(s.buffer(s.dst), s.buffer(s.src), s.buffer(s.high))
			}
		case stepBoard:
			if x.stepOnBoard() {
				return false
			}
		case stepPackRows:
			x.hierarchy.hosts.packRows(s.buffer(s.dst), s.buffer(s.src), int(s.peer))
		case stepUnpackRows:
			x.hierarchy.hosts.unpackRows(s.buffer(s.dst), s.buffer(s.src), int(s.peer))
		case stepAction:
			x.schedule.actions[s.bytes]()
		default:
			if x.communicate(s) {
				return false
			}
		}
	}
	return true
}

// Resume implements progress.Task.
func (x *executor) Resume() {
	if len(x.round.requests) > 0 {
		x.finishRound()
	} else {
		x.finishBoardStep()
	}
	if t := x.team; t.proceed() {
		t.runQueue()
	}
}

// end closes a call that is over, and returns its error.
func (x *executor) end() error {
	if x.setup != nil {
		x.setup.abandon()
	}
	x.lookForStrays()
	x.schedule.reset()
	cpu.Release(&x.team.stage, 2*uint64(x.sequence)+1)
	x.Context = nil
	return x.err
}

// Call implements progress.Supervised.
func (x *executor) Call() (string, uint64, int32) {
	return x.kind.String(), x.team.context(collectives), x.sequence
}

func (x *executor) engine() *progress.Engine { return x.team.registry.Engine }

func (x *executor) combineGuarded(s *step) {
	defer func() {
		if value := recover(); value != nil {
			x.panicked(fmt.Errorf("%w: the reduction's operation panicked: %v", ErrBroken, value))
		}
	}()
	x.operate(s.buffer(s.dst), s.buffer(s.src), s.buffer(s.high))
}

// panicked fails the call with err, and breaks the team, since the others may be
// waiting for the steps that remain.
func (x *executor) panicked(err error) {
	x.err = err
	x.team.breakOff(notice{Reason: panicked, From: x.sequence, Culprit: int32(x.team.rank)})
}

// failed ends the call if err is its first error. That leaves the ranks out of
// step for good, so it breaks the team and tells the others.
func (x *executor) failed(peer int32, err error) {
	if err == nil || x.err != nil {
		return
	}
	x.err = err
	n := notice{Reason: cancelled, From: x.sequence, Culprit: int32(x.team.rank)}
	switch b := x.team.breachAt(x.sequence); {
	case b != nil && errors.Is(err, b.err):
		x.err = b.report(x.sequence)
		return
	case errors.Is(err, pml.ErrPeerFailed) && peer >= 0:
		n.Reason, n.Culprit = died, peer
	case !errors.Is(err, pml.ErrCancelled):
		return // the engine has closed
	}
	x.team.breakOff(n)
}
