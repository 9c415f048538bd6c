package sm

import "github.com/gorun-mpi/mpi/internal/cpu"

// A copier writes bodies for one peer in whichever way is faster just now.
//
// Between cores that share a cache, ordinary stores are best. Between those that
// do not, each must first take its line back from the reader, and going through
// memory is nearly three times as fast. Which holds can change at any moment,
// and a virtual machine does not even say, so the copier times both.
type copier struct {
	cost   [2]int64 // nanoseconds for a MiB, by way; zero until it is tried
	best   way
	copies uint
}

type way uint8

const (
	throughCache way = iota
	throughMemory
)

const (
	minBypass  = 4 << 10 // below this, the latency of memory outweighs all else
	timeEvery  = 8       // copies; reading the clock is not free
	probeEvery = 64      // copies, of which one goes the worse way

	// readingMemory is a generous cost for one core to read a MiB from memory.
	// Only a writer that is slower than this can gain by making its reader do so.
	readingMemory = 140_000
)

func (c *copier) copy(dst, src []byte) {
	if len(src) < minBypass || !cpu.CanBypass {
		cpu.Copy(dst, src)
		return
	}
	c.copies++
	if c.copies%timeEvery != 0 {
		c.best.copy(dst, src)
		return
	}
	w := c.best
	if c.copies%probeEvery == 0 || c.cost[1-w] == 0 {
		w = 1 - w
	}
	start := cpu.Now()
	w.copy(dst, src)
	c.learn(w, int64(cpu.Now()-start)<<20/int64(len(src)))
}

func (c *copier) learn(w way, cost int64) {
	// Page faults and preemption only ever add time, so bad news counts slowly.
	if known := c.cost[w]; known != 0 {
		cost = min(cost, known+known/4)
	}
	c.cost[w] = max(cost, 1)
	c.best = throughCache
	if memory := c.cost[throughMemory]; memory != 0 && c.cost[throughCache] > max(2*memory, readingMemory) {
		c.best = throughMemory
	}
}

func (w way) copy(dst, src []byte) {
	if w == throughMemory {
		cpu.CopyBypass(dst, src)
	} else {
		cpu.Copy(dst, src)
	}
}
