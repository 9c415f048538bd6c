//go:build !portable

package cpu

import (
	"bytes"
	"fmt"
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// DeferSysmon stops the Go runtime's monitor thread from preempting other threads,
// if it can find it.
//
// Each time that a process wakes from idleness, that thread looks in fifty times,
// 20 µs apart. With a rank on every core, that takes a fifth of the next 4 ms. Under
// SCHED_BATCH it keeps its share of the processor, and takes a free core at once,
// but otherwise waits for a yield or the end of a time slice. So does any thread
// that it starts.
func DeferSysmon() {
	thread := findSysmon()
	if thread == 0 {
		return
	}
	if attr, err := unix.SchedGetAttr(thread, 0); err == nil && attr.Policy == unix.SCHED_NORMAL {
		_ = unix.SchedSetAttr(thread, &unix.SchedAttr{Policy: unix.SCHED_BATCH, Nice: attr.Nice}, 0)
	}
}

// findSysmon returns the oldest thread that is seen in nanosleep, or zero. Go's
// other threads sleep on futexes, and the C library's in clock_nanosleep.
func findSysmon() int {
	tasks, err := os.Open("/proc/self/task")
	if err != nil {
		return 0
	}
	threads, _ := tasks.Readdirnames(0) // in the order of their creation
	_ = tasks.Close()
	asleep := fmt.Append(nil, unix.SYS_NANOSLEEP, " ")
	const tries = 4 // it may be running just now
	for range tries {
		for _, name := range threads {
			if call, _ := os.ReadFile("/proc/self/task/" + name + "/syscall"); bytes.HasPrefix(call, asleep) {
				thread, _ := strconv.Atoi(name)
				return thread
			}
		}
		Yield()
	}
	return 0
}
