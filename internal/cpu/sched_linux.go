//go:build !portable

package cpu

import (
	"runtime"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Yield lets another thread or process have this core, if one is waiting for it.
func Yield() { _, _ = unix.RawSyscallNoError(unix.SYS_SCHED_YIELD, 0, 0, 0) }

// Nap blocks the calling thread for about d. An idle Go runtime would round a sleep
// up to a millisecond. It first gives the thread the usual timer slack, which gorun raises
// on a crowded host for the sake of Go's monitor thread.
func Nap(d time.Duration) {
	_ = unix.Prctl(unix.PR_SET_TIMERSLACK, uintptr(usualSlack), 0, 0, 0)
	_ = unix.Nanosleep(new(unix.NsecToTimespec(int64(d))), nil)
}

const usualSlack = 50 * time.Microsecond

// Migrate takes the calling thread to another of the cores that it may use, if
// there is one, and leaves it as free as it was.
func Migrate() {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var allowed unix.CPUSet
	var here uint32
	_, _, errno := unix.RawSyscall(unix.SYS_GETCPU, uintptr(unsafe.Pointer(&here)), 0, 0)
	if errno != 0 || unix.SchedGetaffinity(0, &allowed) != nil {
		return
	}
	others := allowed
	others.Clear(int(here))
	if others.Count() > 0 && unix.SchedSetaffinity(0, &others) == nil {
		_ = unix.SchedSetaffinity(0, &allowed)
	}
}
