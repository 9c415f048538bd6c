//go:build !portable

package cpu

import (
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// deferredThreads returns the threads of this process whose policy is not the normal one.
func deferredThreads() []int {
	return slices.DeleteFunc(append(threads(), unix.Getpid()), func(thread int) bool {
		attr, err := unix.SchedGetAttr(thread, 0)
		return err != nil || attr.Policy == unix.SCHED_NORMAL
	})
}

// deferOnce calls DeferSysmon until it succeeds, once for the process, since it cannot be undone.
var deferOnce = sync.OnceValue(func() (restoreOthers func()) {
	for tries := 0; restoreOthers == nil && tries < 1000; tries++ {
		restoreOthers = DeferSysmon()
	}
	return restoreOthers
})

func TestOnlySysmonStaysDeferred(t *testing.T) {
	if runtime.GOARCH != "amd64" {
		t.Skip("under an emulator, /proc shows the emulator's system calls")
	}
	if len(deferredThreads()) > 1 {
		t.Skip("the test was started under another policy")
	}
	restoreOthers := deferOnce()
	sysmon := deferredThreads()
	if restoreOthers == nil || len(sysmon) != 1 {
		t.Fatalf("threads %v were deferred", sysmon)
	}
	var blocked sync.WaitGroup
	for range 12 { // sysmon starts a thread to stand in for each
		blocked.Go(func() { _, _ = unix.Poll(nil, 50) })
	}
	blocked.Wait()
	time.Sleep(10 * time.Millisecond)
	restoreOthers()
	if !slices.Equal(deferredThreads(), sysmon) {
		t.Errorf("threads %v are deferred, not only %v", deferredThreads(), sysmon)
	}
	if allocations := testing.AllocsPerRun(100, restoreOthers); allocations > 0 {
		t.Errorf("%v allocations with no new thread", allocations)
	}
}
