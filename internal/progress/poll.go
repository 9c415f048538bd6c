package progress

import (
	"runtime"

	"github.com/gorun-mpi/mpi/internal/cpu"
)

// A program may wait in a loop of its own, around Test, Iprobe or the like. Each such call
// polls once, and if it finds nothing it gives way to whatever the program is waiting for.

// Poll polls once, and resumes the tasks that are ready.
func (e *Engine) Poll() {
	e.enter()
	if busy := e.pollForProgram(); busy {
		e.leave()
	} else {
		e.leaveIdle()
	}
}

// pollForProgram polls once, and resumes the tasks that are ready. It reports whether there was
// work, and no woken goroutine needs the caller's P. If not, the call should end with leaveIdle
// unless it has found what it came for.
func (e *Engine) pollForProgram() (busy bool) {
	if e.closed == nil {
		busy = e.poll()
	}
	busy = busy || !e.ready.Empty()
	if !busy {
		e.wakePeers()
	}
	e.resumeTasks()
	return busy && e.woken == 0
}

// leaveIdle is leave for a call that polled and found nothing. It then yields, if the
// program's loop could otherwise hold up the goroutine or the peer that it is waiting for.
func (e *Engine) leaveIdle() {
	woken := e.woken
	e.leave()
	if woken > 0 || e.config.SpinTime == 0 {
		runtime.Gosched()
	} else if e.config.Oversubscribed {
		cpu.Yield()
	}
}
