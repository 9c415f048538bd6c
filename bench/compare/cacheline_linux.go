package main

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"
)

// sharedLine holds the counter that timeCacheLine passes between cores. Only the middle element is
// used; the rest are padding, so that the counter has a cache line to itself.
var sharedLine [32]atomic.Uint64

// timeCacheLine measures how many microseconds a cache line takes to move between the first two
// cores that this process may use, or returns 0 if it cannot use two. A thread is pinned to each
// core, and the two increment a counter alternately. The result is the median of several batches.
func timeCacheLine() float64 {
	const batches, roundTrips = 7, 64
	var allowed unix.CPUSet
	if unix.SchedGetaffinity(0, &allowed) != nil || allowed.Count() < 2 || runtime.GOMAXPROCS(0) < 2 {
		return 0
	}
	var both sync.WaitGroup
	var micros [2][batches]float64
	counter, core := &sharedLine[len(sharedLine)/2], -1
	for side := range uint64(2) {
		core++
		for !allowed.IsSet(core) {
			core++
		}
		var own unix.CPUSet
		own.Set(core)
		both.Go(func() {
			runtime.LockOSThread()             // never unlocked, so the pinned thread ends here and no job inherits its core
			_ = unix.SchedSetaffinity(0, &own) // the core is an allowed one
			for batch := range batches {
				start := time.Now()
				for passed := 0; passed < roundTrips; {
					if counter.Load()%2 == side {
						counter.Add(1)
						passed++
					}
				}
				micros[side][batch] = time.Since(start).Seconds() * 1e6 / (2 * roundTrips)
			}
		})
	}
	both.Wait()
	return median(micros[0][:])
}
