package progress_test

import (
	"errors"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/pml"
)

// A task receives one message, and fulfils a promise with the outcome.
type task struct {
	*pair
	receive []pml.ID
	promise pml.ID
	overdue atomic.Int32
}

func (p *pair) newTask(tag int32) *task {
	t := &task{pair: p, promise: p.promise(), receive: []pml.ID{p.engine.StartReceive(withPeer(tag), empty)}}
	if !p.engine.Suspend(t, t.receive, nil) {
		t.Resume()
	}
	return t
}

func (p *pair) startTask(tag int32) (promise pml.ID) { return p.newTask(tag).promise }

func (t *task) Resume() {
	results := make([]pml.Result, 1)
	t.engine.Finish(t.Context(), t.receive, results)
	t.engine.Locked(func(layer *pml.PML) { layer.Fulfil(t.promise, pml.Result{Peer: pml.NoPeer, Err: results[0].Err}) })
}

func (t *task) Overdue()                    { t.overdue.Add(1) }
func (*task) Call() (string, uint64, int32) { return "a task", 0, 0 }

func TestOneTestResumesATask(t *testing.T) {
	engines := unstarted(func(e btl.Endpoint) btl.Endpoint { return e })
	p := &pair{T: t, engine: engines[engineRank], peer: engines[peerRank]}
	promise := p.startTask(1)
	p.peer.StartSend(withEngine(1), empty, false)
	p.engine.Poll() // grants the credit
	p.peer.Poll()
	if result, done := p.engine.Test(promise); !done || result.Err != nil {
		t.Errorf("with its message there, a Test gave %t and %v", done, result.Err)
	}
}

func TestAnOverdueTaskIsToldAndGoesOnWaiting(t *testing.T) {
	p := newPair(t, 0)
	task := p.newTask(1)
	p.until("Overdue", func() bool { return task.overdue.Load() > 0 })
	p.until("its description", func() bool { waits := p.engine.Waits(); return len(waits) == 1 && waits[0].Name == "a task" })
	p.peerSends(1)
	p.check(p.engine.WaitPromise(t.Context(), task.promise).Err)
}

func TestCloseResumesEveryTask(t *testing.T) {
	p, why := newPair(t, 0), errors.New("closed")
	promises := []pml.ID{p.startTask(1), p.startTask(2)}
	p.check(p.engine.Close(why))
	for _, promise := range append(promises, p.startTask(3)) {
		if result, done := p.engine.Test(promise); !done || !errors.Is(result.Err, why) {
			t.Errorf("a Test gave %t and %v", done, result.Err)
		}
	}
}

func TestACallThatReadiesATaskSeesToItsResumption(t *testing.T) {
	p := newPair(t, 0)
	task := p.newTask(never)
	ended := p.park(func() { p.engine.WaitPromise(t.Context(), task.promise) })
	p.engine.Locked(func(layer *pml.PML) { layer.Cancel(task.receive[0]) })
	ended("the task")
}

// The promise of a task that another goroutine is resuming outlasts the transports.
func TestAWaitPollsNoClosedTransport(t *testing.T) {
	p := newPair(t, time.Millisecond)
	promise := p.promise()
	p.check(p.engine.Close(errors.New("closed")))
	before := p.transport.polls.Load()
	if p.engine.WaitPromise(p.soonOver(), promise); p.transport.polls.Load() != before {
		t.Error("it was polled")
	}
}

func TestAPanicInWaitAllLeavesTheEngineUnlocked(t *testing.T) {
	p := newPair(t, 0)
	p.inBackground(func() {
		defer func() { _ = recover(); p.engine.Usage() }()
		id := p.engine.StartSend(withPeer(1), empty, false)
		_ = p.engine.WaitAll(t.Context(), []pml.ID{id}, true, func(int, pml.Result) { panic("in report") })
	})("the lock")
}
