package progress

import (
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/gorun-mpi/mpi/internal/cpu"
)

// A mutex costs one atomic instruction for a call where a sync.Mutex costs two, and each
// is a tenth of a short message. It is released by a plain store, which can wake nobody. So
// contenders queue on a sync.Mutex, and only the first of them watches for that store.
type mutex struct {
	state      cpu.Word
	contenders atomic.Uint64
	queue      sync.Mutex
}

// Any other value of state means that the mutex is marked: free, but not for tryLock.
const (
	free   = 0
	held   = 1
	marked = 2
)

func (m *mutex) tryLock() bool { return m.state.CompareAndSwap(free, held) }

// unlock marks m if there are contenders, which a run of calls would otherwise starve.
func (m *mutex) unlock()       { cpu.Release(&m.state, marked*m.contenders.Load()) }
func (m *mutex) unlockMarked() { cpu.Release(&m.state, marked) }

// take locks m if it is free or marked.
func (m *mutex) take() bool { return m.state.Load() != held && m.state.Swap(held) != held }

// A contender outlasts a short call by pausing, then yields in case the holder needs its
// core. After that it naps, through a long copy, and offers its P to the holder too.
const (
	contenderPauses = 32
	contenderYields = 64
)

func (m *mutex) lock() {
	if m.contenders.Load() == 0 && m.take() {
		return
	}
	m.contenders.Add(1)
	m.queue.Lock()
	for tries := 0; !m.take(); tries++ {
		switch {
		case tries < contenderPauses:
			cpu.Pause()
		case tries < contenderPauses+contenderYields:
			cpu.Yield()
		default:
			cpu.Nap(nap)
			runtime.Gosched()
		}
	}
	m.contenders.Add(^uint64(0))
	m.queue.Unlock()
}
