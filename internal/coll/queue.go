package coll

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/gorun-mpi/mpi/internal/progress"
	"github.com/gorun-mpi/mpi/pml"
)

// One call at a time has a team's turn, and with it the executor. A call that finds the
// turn taken joins a queue. Whoever gives the turn up starts the queued calls, on its own
// goroutine, until one of them suspends or none is left.

// Do performs a collective.
func (t *Comm) Do(ctx context.Context, call *Call) error {
	if ctx.Err() != nil {
		t.Reject()
		return progress.CancelError(ctx)
	}
	if !t.takeTurn() {
		return t.doBehind(ctx, call)
	}
	x := t.ownExecutor()
	defer t.leave()
	x.begin(ctx, call, true)
	x.advance()
	return x.end()
}

// leave gives up a blocking call's turn, even if a user's operation has panicked.
func (t *Comm) leave() {
	if x := t.executor; x.Context != nil {
		x.panicked(ErrBroken)
		_ = x.end() // the caller gets the panic instead
	}
	t.yield()
}

// doBehind waits for earlier calls that are nonblocking.
func (t *Comm) doBehind(ctx context.Context, call *Call) error {
	id := t.Start(call)
	keep := context.AfterFunc(ctx, t.Cancel)
	err := t.registry.Engine.WaitPromise(context.Background(), id).Err
	if !keep() && errors.Is(err, ErrBroken) {
		return fmt.Errorf("%w: %w", progress.CancelError(ctx), err)
	}
	return err
}

// Start begins a collective, and returns its request. The result's tag is the root.
func (t *Comm) Start(call *Call) (id pml.ID) {
	t.registry.Engine.Locked(func(p *pml.PML) { id = p.Promise(pml.NoPeer) })
	t.start(call, id)
	return id
}

// Reject takes the place of a collective that this rank cannot start, so that its
// next one is never paired with the others' present one. It does not wait.
//
// The stand-in is a barrier with a label of its own, which later calls queue behind.
// If every rank has rejected the call, it completes and the team goes on. Otherwise
// it is found as any mismatch is, and the team breaks with this rank's name.
func (t *Comm) Reject() { t.start(&Call{Kind: rejected, Type: &Untyped}, noRequest) }

// noRequest is that of a stand-in. If one fails, the next call reports the breach.
const noRequest pml.ID = 0

func (t *Comm) start(call *Call, request pml.ID) {
	if !t.takeTurn() {
		q := queuedCalls.Get().(*queuedCall)
		q.call, q.request = *call, request
		t.enqueue(q)
		return
	}
	t.beginNonblocking(call, request)
	if t.proceed() {
		t.runQueue()
	}
}

// Free releases the team, after the calls that have been started.
func (t *Comm) Free() { t.enqueue(nil) }

func (t *Comm) ownExecutor() *executor {
	if t.executor == nil {
		t.executor = newExecutor(t)
	}
	return t.executor
}

func (t *Comm) beginNonblocking(call *Call, request pml.ID) {
	x := t.ownExecutor()
	x.request, x.root = request, int32(call.Root)
	x.begin(context.Background(), call, false)
}

// proceed advances the nonblocking call that has the turn. It reports whether that has
// ended and passed the turn to a queued call, which the caller must then start.
func (t *Comm) proceed() (passed bool) {
	x := t.executor
	if !x.advance() {
		return false
	}
	request, result := x.request, pml.Result{Peer: pml.NoPeer, Tag: x.root, Err: x.end()}
	if request == noRequest {
		return t.passTurn()
	}
	// At once, so that a program that sees the result finds the turn free, and the reverse.
	t.registry.Engine.Locked(func(p *pml.PML) {
		passed = t.passTurn()
		p.Fulfil(request, result)
	})
	return passed
}

func (t *Comm) takeTurn() bool { return t.calls.CompareAndSwap(0, 1) }

// passTurn gives up the turn, and reports whether a queued call has it now.
func (t *Comm) passTurn() bool { return t.calls.Add(-1) > 0 }

// yield gives up the turn, and starts the calls that were waiting for it.
func (t *Comm) yield() {
	if t.passTurn() {
		t.runQueue()
	}
}

type queuedCall struct {
	call    Call
	request pml.ID
}

var queuedCalls = sync.Pool{New: func() any { return new(queuedCall) }}

// enqueue takes nil for the team's release.
func (t *Comm) enqueue(q *queuedCall) {
	t.mu.Lock()
	t.queue.Push(q)
	first := t.calls.Add(1) == 1
	t.mu.Unlock()
	if first {
		t.runQueue()
	}
}

// runQueue is called with the turn, on behalf of the first call in the queue.
func (t *Comm) runQueue() {
	for passed := true; passed; {
		t.mu.Lock()
		q := t.queue.Pop()
		t.mu.Unlock()
		if q == nil {
			t.release()
			passed = t.passTurn()
			continue
		}
		t.beginNonblocking(&q.call, q.request)
		*q = queuedCall{}
		queuedCalls.Put(q)
		passed = t.proceed()
	}
}
