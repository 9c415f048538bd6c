package progress

import (
	"time"

	"github.com/gorun-mpi/mpi/pml"
)

// A Task is work that waits as a goroutine does, but has no goroutine: whoever polls resumes
// it. A nonblocking collective is one. Like a request, a task advances with the program's calls
// and with the background goroutine.
//
// Resume and Overdue are called one at a time, without the engine's lock, and must not wait.
// Call is called with the engine locked.
type Task interface {
	// Resume runs the task, up to its end or its next call of [Engine.Suspend].
	Resume()

	Supervised
}

// Suspend arranges one call of t.Resume, for when none of ids is pending and c, unless nil, is
// met or the engine has closed. It borrows ids until then. Another goroutine may make that call
// before Suspend returns.
//
// If there is nothing to wait for, Suspend returns false, and t should simply go on.
func (e *Engine) Suspend(t Task, ids []pml.ID, c Condition) (suspended bool) {
	e.enter()
	defer e.leave()
	w := e.watch(ids, len(ids), c)
	if w.needed == 0 {
		e.unwatch(w, nil)
		return false
	}
	if w.taskTimer == nil {
		w.taskTimer = time.AfterFunc(w.overdueIn, w.taskOverdue)
	}
	w.taskTimer.Reset(w.overdueIn)
	w.task, w.ids = t, ids
	w.state = parked
	e.suspended++
	return true
}

// taskOverdue runs on the timer's goroutine, and has resumeTasks call the task's Overdue. If it
// runs late, w may have a new task, whose Overdue then comes early. That does no harm.
func (w *waiter) taskOverdue() {
	e := w.engine
	e.enter()
	defer e.leave()
	if w.task != nil && w.state == parked {
		e.wake(w)
		e.resumeTasks()
	}
}

// resumeTasks runs the tasks in the ready queue, and releases the lock for each. Tasks that
// become ready meanwhile are left for the next call, so that the caller gets on too.
func (e *Engine) resumeTasks() {
	for n := e.ready.Len(); n > 0 && !e.ready.Empty(); n-- {
		w := e.ready.Pop()
		t := w.task
		if w.needed > 0 { // its timer made it ready
			e.unlocked(t.Overdue)
		}
		if w.needed > 0 { // and its wait did not end while the lock was released
			w.state = parked
			w.overdueIn = min(2*w.overdueIn, lastOverdue)
			w.taskTimer.Reset(w.overdueIn)
			continue
		}
		w.taskTimer.Stop()
		e.unwatch(w, w.ids)
		w.task, w.ids = nil, nil
		w.state = running
		e.suspended--
		e.unlocked(t.Resume)
	}
}

// unlocked runs a task's method f without the lock.
//
// The calls that f makes on the engine are not the program's, so unlocked restores e.called
// afterwards. That also forgets any call that the program made meanwhile. It is safe, because
// the tick stops only after a later arm.
func (e *Engine) unlocked(f func()) {
	called := e.called
	defer func() {
		e.enter()
		e.called = called
	}()
	e.leave()
	f()
}
