package onesided

import (
	"runtime"
	"time"

	"github.com/gorun-mpi/mpi/internal/cpu"
)

// A segment's atomic lock makes accumulations and fetches (fetch-and-add and compare-and-swap)
// atomic with one another, whether a direct origin does them or the owner's engine. It is a spin
// lock: a word in shared memory that is zero when free, and otherwise the holder's rank plus one.
//
// The holder may be another process, which can be stopped or killed at any instruction. So nobody
// spins without a bound. When the lock stays busy:
//
//   - The owner's engine puts an accumulation in the segment's backlog. It answers a fetch with
//     statusLockBusy, and the origin tries again.
//   - A direct origin diverts an accumulation: it sends it to the owner's engine. It retries a
//     fetch until its context ends.
//
// The lock is never taken from a holder that died, which may have left an element half written.
// Every operation that needs the lock fails from then on, with statusHolderDied.

// How long to keep trying for the lock, after the first round of lockTries.
const (
	engineSpinTime = 0 // the engine's lock is held, so the whole rank would wait
	callerSpinTime = 5 * time.Millisecond
)

// lockTries is the number of attempts in one round. A round takes a few microseconds, which
// outlasts a holder that is running.
const lockTries = 128

// lockAtomics takes the atomic lock and returns statusOK, or gives up after spinTime with
// statusLockBusy, or returns statusHolderDied.
func (m *segmentMemory) lockAtomics(spinTime time.Duration) status {
	if !m.tryLockAtomics() {
		return m.lockAtomicsSlow(spinTime)
	}
	return status{}
}

func (m *segmentMemory) tryLockAtomics() bool {
	if !m.control.lockHolder.CompareAndSwap(0, uint64(m.service.Rank)+1) {
		return false
	}
	raceAcquire(&m.control.lockHolder)
	return true
}

// lockAtomicsSlow is lockAtomics after the first attempt has failed.
func (m *segmentMemory) lockAtomicsSlow(spinTime time.Duration) status {
	for deadline := cpu.Now() + spinTime; ; {
		for range lockTries {
			cpu.Pause()
			if m.tryLockAtomics() {
				return status{}
			}
		}
		// Read the word twice. The holder may release the lock after the first read, and then die.
		// Only a read made after its death is known shows that it never will release the lock.
		holder := m.control.lockHolder.Load()
		if holder != 0 && m.service.Failures.Has(int(holder-1)) && m.control.lockHolder.Load() == holder {
			return status{statusHolderDied, int(holder - 1)}
		}
		if cpu.Now() >= deadline {
			return status{code: statusLockBusy}
		}
		runtime.Gosched()
		cpu.Yield()
	}
}

func (m *segmentMemory) unlockAtomics() {
	raceRelease(&m.control.lockHolder)
	cpu.Release(&m.control.lockHolder, 0)
}

// nextBackoff returns the delay that follows last in an exponential backoff; pass zero for the
// first. It paces the polling of shared memory whose change wakes nobody.
func nextBackoff(last time.Duration) time.Duration {
	return min(max(2*last, time.Microsecond), 10*time.Millisecond)
}
