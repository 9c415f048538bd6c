package coll

import (
	"context"
	"math"
	"sync"
	"sync/atomic"

	"github.com/gorun-mpi/mpi/internal/cpu"
	"github.com/gorun-mpi/mpi/internal/progress"
	"github.com/gorun-mpi/mpi/pml"
)

// A communicator's id gives it these contexts. Odd ones are the library's.
const (
	messages    = 0
	collectives = 1
	recovery    = 3

	contextsEach = 4
)

// TeamOf returns the id of the team that has a context, and whether that is the
// one for the program's own messages.
func TeamOf(context uint64) (id uint64, programs bool) {
	return context / contextsEach, context%contextsEach == messages
}

// A Team is one rank's view of the collectives on one communicator. They run one
// at a time, in the order of the calls.
type Team struct {
	registry *Registry
	id       uint64
	members  *Members
	rank     int

	calls atomic.Int32 // running or queued; whoever raises it from zero has the turn
	round *round       // nil until the first call

	mu    sync.Mutex
	queue []func()

	stage         cpu.Word // twice the number of the latest call, plus one once that has ended
	breach        atomic.Pointer[breach]
	messagesEnded atomic.Pointer[breach] // the first to have ended the program's messages
	acknowledged  atomic.Int32           // how many of the registry's failures the program knows of

	agreements atomic.Int32 // begun
	agreeing   atomic.Int32 // begun and not ended
	disagreed  atomic.Bool  // one of them did not finish
	// missedVerdict means that this rank gave up an Agree. Its next may be a second try,
	// which must not be paired with the others' next.
	missedVerdict atomic.Bool
	watchOrder    watchOrder
}

func contextOf(id, which uint64) uint64 { return id*contextsEach + which }

func (t *Team) context(which uint64) uint64 { return contextOf(t.id, which) }

// Context is that of the program's messages.
func (t *Team) Context() uint64 { return t.context(messages) }

// Do performs a collective.
func (t *Team) Do(ctx context.Context, call *Call) error {
	if ctx.Err() != nil {
		t.Reject()
		return progress.Withdrawn(ctx)
	}
	if !t.calls.CompareAndSwap(0, 1) {
		return t.doBehind(ctx, *call)
	}
	defer t.yield() // even if a user's operation panics
	return t.run(ctx, call)
}

func (t *Team) run(ctx context.Context, call *Call) error {
	if t.round == nil {
		t.round = newRound(t)
	}
	return t.round.run(ctx, call)
}

// doBehind waits for earlier calls that are nonblocking.
func (t *Team) doBehind(ctx context.Context, call Call) error {
	defer context.AfterFunc(ctx, t.Cancel)()
	return t.registry.Engine.Redeem(context.Background(), t.Start(ctx, call)).Err
}

// Start begins a collective, and returns its request. The result's tag is the root.
func (t *Team) Start(ctx context.Context, call Call) (id pml.ID) {
	engine := t.registry.Engine
	engine.Look(func(p *pml.PML) { id = p.Promise(pml.NoPeer) })
	t.enqueue(func() {
		result := pml.Result{Peer: pml.NoPeer, Tag: int32(call.Root), Err: t.run(ctx, &call)}
		engine.Look(func(p *pml.PML) { p.Fulfil(id, result) })
	})
	return id
}

// Reject takes the place of a collective that this rank cannot start, so that its
// next one is never paired with the others' present one. It does not wait.
//
// The stand-in is a barrier with a label of its own, which later calls queue behind.
// If every rank has rejected the call, it completes and the team goes on. Otherwise
// it is found as any mismatch is, and the team breaks with this rank's name.
func (t *Team) Reject() {
	t.enqueue(func() {
		_ = t.run(context.Background(), &Call{Kind: rejected, Type: &Untyped}) // the next call reports a breach
	})
}

func (t *Team) enqueue(work func()) {
	t.mu.Lock()
	t.queue = append(t.queue, work)
	first := t.calls.Add(1) == 1
	t.mu.Unlock()
	if first {
		go t.drain()
	}
}

func (t *Team) yield() {
	if t.calls.Add(-1) > 0 {
		go t.drain()
	}
}

func (t *Team) drain() {
	for more := true; more; more = t.calls.Add(-1) > 0 {
		t.mu.Lock()
		work := t.queue[0]
		t.queue[0], t.queue = nil, t.queue[1:]
		t.mu.Unlock()
		work()
	}
}

// Cancel ends the collectives that have not finished, and so breaks the team.
func (t *Team) Cancel() {
	unfinished := int32((t.stage.Load()+1)/2) & math.MaxInt32
	t.breakOff(notice{Reason: cancelled, From: max(unfinished, 1), Culprit: int32(t.rank)})
}

func (t *Team) entered() int32 { return int32(t.stage.Load() / 2) }

// Free releases the team, after the calls that have been started.
func (t *Team) Free() {
	if !t.calls.CompareAndSwap(0, 1) {
		t.enqueue(t.release)
		return
	}
	t.release()
	t.yield()
}

func (t *Team) release() {
	if r := t.round; r != nil && r.shared != nil {
		t.leaveBoard(r.shared.ranks[0])
		r.shared = nil
	}
	t.registry.retire(t)
}
