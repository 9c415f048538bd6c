package progress

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorun-mpi/mpi/internal/cpu"
)

// A mutex is the engine's lock. It costs a call one atomic instruction where a sync.Mutex
// costs two, and each is a tenth of a short message's time.
//
// The saving is in unlock, which is a plain store and so can wake nobody. Contenders therefore
// queue on a sync.Mutex, and the first of them watches for that store.
//
// As with a sync.Mutex, a running goroutine may pass the queue until the first contender is
// starving. Handing the lock over at every call would cost a switch of threads each time.
type mutex struct {
	state       atomic.Uint64 // free, held or marked
	afterUnlock atomic.Uint64 // the state that unlock stores: marked while a contender starves, else free
	contenders  atomic.Int32  // goroutines that are in the queue
	queue       sync.Mutex
}

// The states of a mutex.
const (
	free = iota
	held
	// marked is free, but tryLock fails on it, which sends the next call down the slow path.
	// That keeps the lock for a starving contender, and serves [Engine.unlockInternal].
	marked
)

func (m *mutex) tryLock() bool { return m.state.CompareAndSwap(free, held) }
func (m *mutex) unlock()       { cpu.ReleaseLocal(&m.state, m.afterUnlock.Load()) }
func (m *mutex) unlockMarked() { cpu.ReleaseLocal(&m.state, marked) }

// tryLockMarked is like tryLock, but also takes a mutex that is marked.
func (m *mutex) tryLockMarked() bool { return m.state.Load() != held && m.state.Swap(held) != held }

const (
	contenderPauses = 32
	contenderTries  = 1000 // bounds the yields where a test's clock stands still
	starvingAfter   = 200 * time.Microsecond
)

// lock waits for the mutex. The first contender pauses, which outlasts a short call, and then
// yields, in case the holder needs its core. Once starving it naps, since the holder may be in
// a long copy or need its P.
func (m *mutex) lock() {
	if m.afterUnlock.Load() == free {
		if m.tryLockMarked() {
			return
		}
	}
	m.contenders.Add(1)
	m.queue.Lock()
	for tries, since := 0, cpu.Now(); !m.tryLockMarked(); tries++ {
		switch {
		case tries < contenderPauses:
			cpu.Pause()
		case cpu.Now()-since < starvingAfter && tries < contenderTries:
			cpu.Yield()
		default:
			m.afterUnlock.Store(marked)
			runtime.Gosched()
			cpu.Nap(nap)
		}
	}
	m.afterUnlock.Store(free)
	m.contenders.Add(-1)
	m.queue.Unlock()
}
