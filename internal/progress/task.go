package progress

import (
	"time"

	"github.com/gorun-mpi/mpi/pml"
)

// A Task waits as a goroutine does, but has none: whoever polls resumes it. Its methods
// are called one at a time, and must not wait. Only Call is called with the engine locked.
//
// Like a request, a task advances with the program's calls and the background goroutine.
type Task interface {
	Resume()
	Supervised
}

// Suspend reports false if there is nothing to wait for. Otherwise it borrows ids, and t
// is resumed once, when none of them is pending and c, unless nil, is met or the engine
// has closed. Another goroutine may do that before Suspend returns.
func (e *Engine) Suspend(t Task, ids []pml.ID, c Condition) (suspended bool) {
	e.enter()
	defer e.leave()
	w := e.watch(ids, len(ids), c)
	if w.needed == 0 {
		return !e.unwatch(w, nil)
	}
	if w.alarm == nil {
		w.alarm = time.AfterFunc(w.overdue, w.expire)
	}
	w.alarm.Reset(w.overdue)
	w.task, w.ids, w.state = t, ids, parked
	e.suspended++
	return true
}

// expire has an overdue task told so. One that is late for its task may tell the next
// too early, which does no harm.
func (w *waiter) expire() {
	e := w.engine
	e.enter()
	defer e.leave()
	if w.task != nil && w.state == parked {
		e.wake(w)
		e.resume()
	}
}

// resume runs the tasks that are ready, each without the lock. It leaves those that become
// ready meanwhile, so that its caller gets on too.
func (e *Engine) resume() {
	for n := e.ready.Len(); n > 0 && !e.ready.Empty(); n-- {
		w := e.ready.Pop()
		t := w.task
		if w.needed > 0 {
			e.unlocked(t.Overdue)
		}
		if w.needed > 0 {
			w.state, w.overdue = parked, min(2*w.overdue, lastOverdue)
			w.alarm.Reset(w.overdue)
			continue
		}
		w.alarm.Stop()
		e.unwatch(w, w.ids)
		w.task, w.ids, w.state = nil, nil, running
		e.suspended--
		e.unlocked(t.Resume)
	}
}

// unlocked runs a task's method, whose calls do not count as the program's. Nor then do the
// program's meanwhile, which is safe because going dormant takes a later arm.
func (e *Engine) unlocked(f func()) {
	defer func(used bool) { e.enter(); e.used = used }(e.used)
	e.leave()
	f()
}
