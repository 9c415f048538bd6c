package onesided

import (
	"runtime"
	"time"

	"github.com/gorun-mpi/mpi/internal/cpu"
)

// A segment's atomic lock is a word in shared memory, which holds its holder's
// rank plus one. The holder is another process, and may be stopped or killed at
// any instruction. So nobody waits for the lock without a bound:
//
//   - the owner's engine puts an accumulation in the segment's backlog, and tells
//     the origin of a fetch to try again;
//   - an origin with direct access sends its accumulation to that engine instead,
//     and tries a fetch again until its context ends.
//
// The lock is never taken from a holder that died, which may have left an element
// half written. Whatever needs it fails from then on.

// How long to try for the lock.
const (
	enginePatience = 0 // only a few microseconds, since the engine is locked
	callerPatience = 5 * time.Millisecond
)

// lockTries outlasts a holder that is running.
const lockTries = 128

// lock takes the atomic lock, or says that it is busy or abandoned.
func (m *memory) lock(patience time.Duration) verdict {
	if !m.tryLock() {
		return m.contend(patience)
	}
	return verdict{}
}

func (m *memory) tryLock() bool {
	if !m.control.holder.CompareAndSwap(0, uint64(m.node.Rank)+1) {
		return false
	}
	acquired(&m.control.holder)
	return true
}

func (m *memory) contend(patience time.Duration) verdict {
	for deadline := cpu.Now() + patience; ; {
		for range lockTries {
			if cpu.Pause(); m.tryLock() {
				return verdict{}
			}
		}
		// The holder may release the lock between the first read and its death.
		// Only a read that follows the news shows that it never will.
		holder := m.control.holder.Load()
		if holder != 0 && m.node.Failures.Has(int(holder-1)) && m.control.holder.Load() == holder {
			return verdict{isAbandoned, int(holder - 1)}
		}
		if cpu.Now() >= deadline {
			return verdict{refusal: isBusy}
		}
		runtime.Gosched()
		cpu.Yield()
	}
}

func (m *memory) unlock() {
	releasing(&m.control.holder)
	cpu.Release(&m.control.holder, 0)
}

// nextPause returns the pause that follows one of the given length, which may be
// zero, between looks at shared memory whose change wakes nobody.
func nextPause(last time.Duration) time.Duration {
	return min(max(2*last, time.Microsecond), 10*time.Millisecond)
}
