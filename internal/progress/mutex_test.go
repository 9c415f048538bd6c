package progress

import (
	"runtime"
	"sync"
	"testing"
)

func TestAMutexExcludes(t *testing.T) {
	const goroutines, turns = 4, 5000
	var m mutex
	var count int
	var all sync.WaitGroup
	for i := range goroutines {
		all.Go(func() {
			for range turns {
				if !m.tryLock() {
					m.lock()
				}
				if count++; i == 0 {
					m.unlockMarked()
				} else {
					m.unlock()
				}
			}
		})
	}
	if all.Wait(); count != goroutines*turns {
		t.Errorf("counted %d of %d", count, goroutines*turns)
	}
}

func TestAStarvingContenderGoesFirst(t *testing.T) {
	var m mutex
	var served bool
	m.lock()
	go func() {
		m.lock()
		served = true
		m.unlock()
	}()
	for m.afterUnlock.Load() == free {
		runtime.Gosched()
	}
	if m.unlock(); !m.tryLock() {
		m.lock()
	}
	if !served {
		t.Error("the holder got it back first")
	}
}
