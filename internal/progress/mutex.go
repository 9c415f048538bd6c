package progress

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorun-mpi/mpi/internal/cpu"
)

// A mutex costs a call one atomic instruction where a sync.Mutex costs two, and each is a
// tenth of a short message. It is released by a plain store, which can wake nobody. So
// contenders queue on a sync.Mutex, and only the first of them watches for that store.
//
// As with a sync.Mutex, a running goroutine may pass the queue until its first is starving.
// Handing over at every call would cost a switch of threads each time.
type mutex struct {
	state      atomic.Uint64
	released   atomic.Uint64 // what unlock stores: free, or marked while a contender starves
	contenders atomic.Int32
	queue      sync.Mutex
}

const (
	free = iota
	held
	marked // free, but not for tryLock: for a starving contender, or see unlockQuietly
)

func (m *mutex) tryLock() bool { return m.state.CompareAndSwap(free, held) }
func (m *mutex) unlock()       { cpu.ReleaseLocal(&m.state, m.released.Load()) }
func (m *mutex) unlockMarked() { cpu.ReleaseLocal(&m.state, marked) }

// take locks m if it is free or marked.
func (m *mutex) take() bool { return m.state.Load() != held && m.state.Swap(held) != held }

// A contender outlasts a short call by pausing, and then yields in case the holder needs
// its core. Once starving it naps, since the holder may be in a long copy or need its P.
const (
	contenderPauses = 32
	contenderTries  = 1000 // bounds the yields where a test's clock stands still
	starvingAfter   = 200 * time.Microsecond
)

func (m *mutex) lock() {
	if m.released.Load() == free && m.take() {
		return
	}
	m.contenders.Add(1)
	m.queue.Lock()
	for tries, since := 0, cpu.Now(); !m.take(); tries++ {
		switch {
		case tries < contenderPauses:
			cpu.Pause()
		case cpu.Now()-since < starvingAfter && tries < contenderTries:
			cpu.Yield()
		default:
			m.released.Store(marked)
			runtime.Gosched()
			cpu.Nap(nap)
		}
	}
	m.released.Store(free)
	m.contenders.Add(-1)
	m.queue.Unlock()
}
