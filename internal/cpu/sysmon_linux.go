//go:build !portable

package cpu

import (
	"bytes"
	"fmt"
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// DeferSysmon stops the Go runtime's monitor thread from preempting other threads.
//
// Each time that a process wakes from idleness, that thread looks in fifty times,
// 20 µs apart. With a rank on every core, that takes a fifth of the next 4 ms. Under
// SCHED_BATCH it keeps its share of the processor, and takes a free core at once,
// but otherwise waits for a yield or the end of a time slice.
//
// Threads that it starts inherit the policy. The result gives them the normal one
// again: call it now and then, from one goroutine. It is nil if nothing was changed.
func DeferSysmon() (restoreOthers func()) {
	tasks, err := os.Open("/proc/self/task")
	if err != nil {
		return nil
	}
	sysmon := findSysmon(threads())
	if sysmon == 0 || !changePolicy(sysmon, unix.SCHED_NORMAL, unix.SCHED_BATCH) {
		_ = tasks.Close()
		return nil
	}
	var last, now unix.Stat_t // the directory has a link for each thread
	return func() {
		if unix.Fstat(int(tasks.Fd()), &now) != nil || now.Nlink == last.Nlink {
			return
		}
		last = now
		for _, thread := range threads() {
			if thread != sysmon {
				changePolicy(thread, unix.SCHED_BATCH, unix.SCHED_NORMAL)
			}
		}
	}
}

// threads returns those of this process, but for its main thread.
func threads() (ids []int) {
	entries, _ := os.ReadDir("/proc/self/task")
	for _, entry := range entries {
		if id, _ := strconv.Atoi(entry.Name()); id != os.Getpid() {
			ids = append(ids, id)
		}
	}
	return ids
}

// findSysmon returns the thread that is seen in nanosleep twice running, or zero.
// Go's other threads do that for microseconds at most, and the C library's use
// clock_nanosleep.
func findSysmon(candidates []int) int {
	asleep := func(thread int) bool {
		call, _ := os.ReadFile(fmt.Sprintf("/proc/self/task/%d/syscall", thread))
		return bytes.HasPrefix(call, fmt.Append(nil, unix.SYS_NANOSLEEP, " "))
	}
	const tries = 16 // it may be running just now
	for range tries {
		for _, thread := range candidates {
			if first, second := asleep(thread), asleep(thread); first && second {
				return thread
			}
		}
		Yield()
	}
	return 0
}

func changePolicy(thread int, from, to uint32) (changed bool) {
	attr, err := unix.SchedGetAttr(thread, 0)
	return err == nil && attr.Policy == from && unix.SchedSetAttr(thread, &unix.SchedAttr{Policy: to, Nice: attr.Nice}, 0) == nil
}
